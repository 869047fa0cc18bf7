#include "tool/driver/FortranFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpilint {

/// gfortran's flags, and what Intel, NVIDIA, Cray and IBM write for them. A value follows "=".
static constexpr std::pair<StringLiteral, StringLiteral> Synonyms[] = {
    {"-ffixed-form", "-ffixed-form -fixed -nofree -Mfixed -ffixed -f=fixed -qfixed"},
    {"-ffree-form", "-ffree-form -free -nofixed -Mfree -Mfreeform -ffree -f=free -qfree"},
    {"-ffixed-line-length-132",
     "-132 -extend-source -extend_source -Mextend -N132 -N=132 -qfixed=132"},
    {"-ffixed-line-length-80", "-80 -extend-source=80 -N80 -N=80"},
    {"-fdefault-integer-8",
     "-fdefault-integer-8 -finteger-4-integer-8 -i8 -integer-size=64 -s=integer64 -qintsize=8"},
    {"-fdefault-real-8", "-fdefault-real-8"},
    {"-fdefault-double-8", "-fdefault-double-8"},
    {"-fdefault-real-8 -fdefault-double-8",
     "-freal-4-real-8 -r8 -Mr8 -autodouble -real-size=64 -s=real64 -qrealsize=8"},
    {"-fno-automatic", "-fno-automatic -save -Msave -qsave"}};

bool isFortranFile(StringRef File) {
  return is_contained({".f", ".for", ".ftn", ".fpp", ".f77", ".f90", ".f95", ".f03", ".f08"},
                      sys::path::extension(File).lower());
}

std::vector<std::string> fortranFlagsFor(StringRef Word, StringRef Next) {
  if (StringRef Length = Word; Length.consume_front("-ffixed-line-length"))
    return {("-ffixed-line-length-" + Length.substr(1)).str()};
  for (const std::string &Spelt : {(Word + "=" + Next).str(), Word.str()})
    for (const auto &[Ours, Theirs] : Synonyms)
      if (is_contained(split(Theirs, ' '), Spelt)) {
        std::vector<std::string> Flags;
        for (const StringRef Each : split(Ours, ' '))
          Flags.push_back(Each.str());
        return Flags;
      }
  return {};
}

} // namespace mpilint
