#include "checks/frontend/java/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const TSLanguage *tree_sitter_java();

using namespace llvm;

namespace mpilint::java {

static constexpr unsigned DeepestNesting = 2000;

StringRef Syntax::text() const {
  return In ? In->Text.slice(ts_node_start_byte(Node), ts_node_end_byte(Node)) : "";
}

Location Syntax::begin() const { return {In ? In->Start.Number + ts_node_start_byte(Node) : 0}; }

Syntax Syntax::operator[](StringRef Field) const {
  return In ? Syntax(ts_node_child_by_field_name(Node, Field.data(), Field.size()), In) : Syntax();
}

std::vector<Syntax> Syntax::parts(StringRef Field) const {
  std::vector<Syntax> Found;
  if (!In)
    return Found;
  TSTreeCursor Cursor = ts_tree_cursor_new(Node);
  for (bool More = ts_tree_cursor_goto_first_child(&Cursor); More;
       More = ts_tree_cursor_goto_next_sibling(&Cursor))
    if (const TSNode Each = ts_tree_cursor_current_node(&Cursor);
        ts_node_is_named(Each) && !ts_node_is_extra(Each) &&
        (Field.empty() || Field == ts_tree_cursor_current_field_name(&Cursor)))
      Found.emplace_back(Each, In);
  ts_tree_cursor_delete(&Cursor);
  return Found;
}

bool Syntax::contains(function_ref<bool(Syntax)> Passes) const {
  return Passes(*this) || any_of(parts(), [&](Syntax Each) { return Each.contains(Passes); });
}

bool Syntax::hasModifier(StringRef Word) const {
  const Syntax Modifiers = first();
  return Modifiers.is("modifiers") &&
         any_of(seq(ts_node_child_count(Modifiers.Node)), [&](uint32_t Each) {
           return Word == ts_node_type(ts_node_child(Modifiers.Node, Each));
         });
}

File::File(std::string Path, StringRef Text, Location Start)
    : Path(std::move(Path)), Text(Text), Start(Start) {
  TSParser *Parser = ts_parser_new();
  ts_parser_set_language(Parser, tree_sitter_java());
  Tree = ts_parser_parse_string(Parser, nullptr, Text.data(), Text.size());
  ts_parser_delete(Parser);
  Root = Syntax(ts_tree_root_node(Tree), this);

  TSTreeCursor Cursor = ts_tree_cursor_new(ts_tree_root_node(Tree));
  for (unsigned Depth = 0; !Fault;) {
    const TSNode Node = ts_tree_cursor_current_node(&Cursor);
    const Syntax Here(Node, this);
    IsTooDeep = Depth > DeepestNesting;
    if (IsTooDeep || Here.is("ERROR") || ts_node_is_missing(Node))
      Fault = Here;
    if (Here.is("identifier", "type_identifier"))
      Names.insert(Here.text());
    if (Here.is("object_creation_expression", "enum_constant"))
      for (const Syntax Part : Here.parts())
        for (const Syntax Each : Part.is("class_body") ? Part.parts() : std::vector<Syntax>())
          AnonymousMethods.insert(Each["name"].text());
    if (ts_tree_cursor_goto_first_child(&Cursor)) {
      ++Depth;
      continue;
    }
    while (Depth > 0 && !ts_tree_cursor_goto_next_sibling(&Cursor))
      Depth -= ts_tree_cursor_goto_parent(&Cursor);
    if (Depth == 0)
      break;
  }
  ts_tree_cursor_delete(&Cursor);
  // The grammar may also miss a token of which it keeps no node.
  if (!Fault && ts_node_has_error(ts_tree_root_node(Tree)))
    Fault = Root;

  for (const Syntax Each : Root.parts())
    if (Each.is("package_declaration") && Each.first())
      Package = Each.parts().back().text();
    else if (Each.is("import_declaration"))
      Imports.insert(Each.first().text().str() + (Each.parts().size() > 1 ? ".*" : ""));
}

StringRef File::importOf(StringRef Name) const {
  for (const StringRef Each : Imports.keys())
    if (const auto [Outer, Last] = Each.rsplit('.'); Last == Name)
      return Outer;
  return "";
}

} // namespace mpilint::java
