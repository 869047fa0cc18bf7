//===- StandardHeaders.cpp - Which parts of C++'s library are in use? -----===//

#include "tool/worker/StandardHeaders.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {

/// Those that take long to parse, and that every standard since C++11 has.
static constexpr StringLiteral Names[] = {
    "<algorithm>",     "<array>",    "<atomic>",  "<bitset>",     "<chrono>", "<cmath>",
    "<complex>",       "<deque>",    "<fstream>", "<functional>", "<future>", "<iomanip>",
    "<iostream>",      "<iterator>", "<limits>",  "<list>",       "<map>",    "<memory>",
    "<mutex>",         "<numeric>",  "<queue>",   "<random>",     "<regex>",  "<set>",
    "<sstream>",       "<stack>",    "<string>",  "<thread>",     "<tuple>",  "<unordered_map>",
    "<unordered_set>", "<valarray>", "<vector>"};
static_assert(std::size(Names) <= StandardHeaders().size());

const std::vector<std::string> &StandardHeaderScanner::includesOf(StringRef File) {
  const auto [Entry, IsNew] = Includes.try_emplace(File);
  if (!IsNew || !sys::fs::is_regular_file(File))
    return Entry->second;
  const auto Contents = MemoryBuffer::getFile(File);
  for (StringRef Text = Contents ? (*Contents)->getBuffer() : ""; !Text.empty();) {
    Text = Text.split('#').second.ltrim(" \t");
    if (!Text.consume_front("include"))
      continue;
    Text = Text.ltrim(" \t");
    if (const StringRef Operand = Text.take_front(Text.find_first_of(">\"\n", 1) + 1);
        Operand.size() > 2)
      Entry->second.emplace_back(Operand);
  }
  return Entry->second;
}

StandardHeaders StandardHeaderScanner::scan(StringRef File, const Command &Compile) {
  const auto [Entry, IsNew] = Known[&Compile].try_emplace(File);
  StandardHeaders &Found = Entry->second;
  if (!IsNew)
    return Found;
  for (const StringRef Operand : includesOf(File)) {
    SmallString<256> Path = Headers.find(Operand, File, Compile).Path;
    // Headers that include each other by way of ".." would get ever longer names.
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (!Path.empty())
      Found |= scan(Path, Compile);
    else if (const auto *Name = find(Names, Operand == "<math.h>" ? "<cmath>" : Operand);
             Name != std::end(Names))
      Found.set(Name - Names);
  }
  return Found;
}

std::string directivesFor(const StandardHeaders &Wanted) {
  std::string Lines;
  for (const auto &[Index, Name] : enumerate(Names))
    if (Wanted[Index])
      Lines += ("#include " + Name + "\n").str();
  return Lines;
}

} // namespace mpilint
