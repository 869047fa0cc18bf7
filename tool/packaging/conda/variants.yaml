c_compiler: [clang]
c_compiler_version: ["21"]
cxx_compiler: [clangxx]
cxx_compiler_version: ["21"]
# The glibc of RHEL 8.
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
