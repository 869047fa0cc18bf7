//===- HeaderOrigin.cpp - Where should a missing header have come from? ---===//

#include "tool/worker/HeaderOrigin.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace mpilint {
namespace {

struct Library {
  StringLiteral Name, Headers; ///< A regular expression for the start of a header's name.
};
constexpr Library Libraries[] = {
    {"ADIOS", "adios2?[._/]"},
    {"BLAS or LAPACK", "(cblas|lapacke?)\\.h"},
    {"Boost", "boost/"},
    {"Eigen", "(eigen3/)?Eigen/"},
    {"FFTW", "[dsr]*fftw"},
    {"GoogleTest", "g(test|mock)/"},
    {"GSL", "gsl/"},
    {"HDF5", "(hdf5|H5[A-Z][A-Za-z]*\\.h)"},
    {"Intel's MKL", "mkl[._]"},
    {"Kokkos", "Kokkos_"},
    {"METIS", "(par)?metis\\.h"},
    {"NCCL", "nccl\\.h"},
    {"NetCDF", "p?netcdf"},
    {"NVSHMEM", "nvshmem"},
    {"OpenCL", "(Open)?CL/"},
    {"OpenCV", "opencv2?/"},
    {"PAPI", "papi\\.h"},
    {"PETSc", "petsc"},
    {"Python", "Python\\.h"},
    {"ROCm", "(hip|roc(blas|fft|rand|prim|solver|sparse|tracer|tx)|rccl)"},
    {"the CUDA toolkit", "(cu(da|blas|fft|rand|solver|sparse|Complex|b/)|thrust/|nvToolsExt|nvtx3/|"
                         "nvml|cooperative_groups)"}};

bool matches(const Twine &Pattern, StringRef Text) { return Regex(Pattern.str()).match(Text); }

} // namespace

std::vector<std::string> templatesOf(StringRef Header) {
  const std::string Name = sys::path::filename(Header).str();
  const std::string Stem = StringRef(Name).split('.').first.str();
  std::vector<std::string> Names;
  for (const char *Suffix : {".in", ".cmake", ".cmake.in", ".cmakein", ".m4", ".template"})
    Names.push_back(Name + Suffix);
  for (const char *Suffix : {".hin", ".in", ".y", ".yy", ".ypp", ".proto"})
    Names.push_back(Stem + Suffix);
  return Names;
}

std::string adviceOnMissing(StringRef Header, bool IsAngled) {
  constexpr StringLiteral Remedy = ": load it, or add its folder with -I after --";
  const std::string Name = sys::path::filename(Header).lower();
  if (matches("^(windows|conio|tchar|stdafx|direct|winsock2?)\\.h$", Name))
    return "it belongs to Windows";
  for (const Library &Each : Libraries)
    if (matches("^" + Each.Headers, Header))
      return ("it belongs to " + Each.Name + Remedy).str();
  if (matches("(config|conf|version|revision|export|generated|\\.tab|\\.pb)\\.h[a-z]*$", Name))
    return "it looks generated, so configure or build the project first";
  return IsAngled ? ("it seems to belong to a library" + Remedy).str() : "";
}

} // namespace mpilint
