//===- GpuFlags.cpp - Where are the headers of CUDA and HIP? --------------===//

#include "tool/driver/GpuFlags.h"
#include "tool/driver/MpiFlags.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace mpilint {
namespace {

struct Toolkit {
  std::array<StringLiteral, 2> Variables;
  StringLiteral Compiler, UsualPlace;
};
constexpr Toolkit Toolkits[] = {{{"CUDA_HOME", "CUDA_PATH"}, "nvcc", "/usr/local/cuda"},
                                {{"HIP_PATH", "ROCM_PATH"}, "hipcc", "/opt/rocm"}};
constexpr StringLiteral IncludeFolders[] = {"/include", "/targets/x86_64-linux/include",
                                            "/targets/sbsa-linux/include"};

std::string rootOf(const Toolkit &Wanted) {
  for (const StringRef Name : Wanted.Variables)
    if (const auto Given = sys::Process::GetEnv(Name); Given && sys::path::is_absolute(*Given))
      return *Given;
  if (SmallString<256> Real;
      !sys::fs::real_path(findOnPath(Wanted.Compiler), Real) && !Real.empty())
    return sys::path::parent_path(sys::path::parent_path(Real)).str();
  return Wanted.UsualPlace.str();
}

} // namespace

const std::vector<std::string> &GpuFlags::flagsFor(StringRef Folder) {
  const auto [Known, IsNew] = ByFolder.try_emplace(Folder);
  std::vector<std::string> &Flags = Known->second;
  if (!IsNew)
    return Flags;
  // A project's own cuda_runtime.h, which maps CUDA to something else, has neither beside it.
  if (sys::fs::exists(Folder + "/hip/hip_version.h") || sys::fs::exists(Folder + "/driver_types.h"))
    Flags.push_back(("-idirafter" + Folder).str());
  // From CUDA 13 on, Thrust and CUB are there.
  if (!Flags.empty() && sys::fs::exists(Folder + "/cccl"))
    Flags.push_back(("-idirafter" + Folder + "/cccl").str());
  return Flags;
}

const std::vector<std::string> &GpuFlags::installed() {
  if (Installed)
    return *Installed;
  Installed.emplace();
  for (const Toolkit &Each : Toolkits) {
    const std::string Root = rootOf(Each);
    for (const StringRef Folder : IncludeFolders)
      append_range(*Installed, flagsFor(Root + Folder.str()));
  }
  return *Installed;
}

std::vector<std::string> GpuFlags::missingFrom(ArrayRef<std::string> Flags, bool MayNeedOne) {
  std::vector<std::string> Added;
  for (StringRef Flag : Flags)
    if (Flag.consume_front("-I") || Flag.consume_front("-isystem"))
      append_range(Added, flagsFor(Flag));
  return Added.empty() && MayNeedOne ? installed() : Added;
}

} // namespace mpilint
