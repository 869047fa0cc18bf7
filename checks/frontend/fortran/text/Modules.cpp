#include "checks/frontend/fortran/text/Modules.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace mpilint::fortran {

static bool isInName(char Each) { return isAlnum(Each) || Each == '_' || Each == '$'; }
static bool isName(StringRef Text) { return !Text.empty() && all_of(Text, isInName); }

/// \p Statement is in lower case, and has no blanks.
static void scanStatement(StringRef Statement, ModuleNames &Into) {
  if (Statement.consume_front("module")) {
    if (isName(Statement))
      Into.Defined.insert(Statement.str());
  } else if (Statement.consume_front("submodule(")) {
    const auto [Parent, Name] = Statement.split(')');
    if (isName(Name)) {
      Into.Defined.insert((Parent.split(':').first + ":" + Name).str());
      Into.Used.insert(Parent.str());
    }
  } else if (Statement.consume_front("use")) {
    Statement.consume_front(",non_intrinsic");
    Statement.consume_front("::");
    if (const StringRef Name = Statement.split(',').first.rtrim('&'); isName(Name))
      Into.Used.insert(Name.str());
  }
}

ModuleNames scanModules(StringRef Text) {
  ModuleNames Found;
  Text.consume_front("\xEF\xBB\xBF");
  for (const StringRef Line : split(Text, '\n'))
    for (StringRef Statement : split(Line.split('!').first, ';')) {
      Statement = Statement.ltrim();
      if (!Statement.starts_with_insensitive("use") &&
          !Statement.starts_with_insensitive("module") &&
          !Statement.starts_with_insensitive("submodule"))
        continue;
      std::string Squeezed = Statement.lower();
      std::erase_if(Squeezed, isSpace);
      scanStatement(Squeezed, Found);
    }
  return Found;
}

bool isSupplied(StringRef Module) {
  return is_contained({"mpi", "mpi_f08", "iso_c_binding", "iso_fortran_env", "ieee_arithmetic",
                       "ieee_exceptions", "ieee_features", "omp_lib", "omp_lib_kinds"},
                      Module);
}

} // namespace mpilint::fortran
