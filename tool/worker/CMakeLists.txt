set(headers "${CMAKE_CURRENT_SOURCE_DIR}/gpu/markers.cuh"
            "${CMAKE_CURRENT_SOURCE_DIR}/gpu/prelude.cuh"
            "${CMAKE_CURRENT_SOURCE_DIR}/gpu/runtime.cuh")
set(embed "${PROJECT_SOURCE_DIR}/tool/report/Embed.cmake")
add_custom_command(
  OUTPUT GpuHeaders.inc
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${headers}" -DOUTPUT=GpuHeaders.inc -P "${embed}"
  DEPENDS ${headers} "${embed}"
  COMMENT "Embedding the headers for GPU code"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(No)?(Fortran|Java)[.]cpp$")
add_library(mpilintWorker STATIC ${sources} GpuHeaders.inc)
target_include_directories(mpilintWorker PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(mpilintWorker PUBLIC mpilintReport mpilintStore mpilint-fortran-text)

if(MPILINT_FORTRAN)
  # They are carried along, so that no Flang has to be installed.
  set(modules __fortran_builtins.mod __fortran_ieee_exceptions.mod __fortran_type_info.mod
              ieee_arithmetic.mod ieee_exceptions.mod ieee_features.mod iso_c_binding.mod
              iso_fortran_env.mod iso_fortran_env_impl.mod omp_lib.h omp_lib.mod omp_lib_kinds.mod)
  list(TRANSFORM modules PREPEND "${LLVM_INSTALL_PREFIX}/include/flang/")
  add_custom_command(
    OUTPUT FlangModules.inc
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${modules}" -DOUTPUT=FlangModules.inc -P "${embed}"
    DEPENDS ${modules} "${embed}"
    COMMENT "Embedding Flang's intrinsic modules"
    VERBATIM)
  target_sources(mpilintWorker PRIVATE Fortran.cpp FlangModules.inc)
  target_link_libraries(mpilintWorker PRIVATE mpilint-fortran)
else()
  target_sources(mpilintWorker PRIVATE NoFortran.cpp)
endif()
if(TARGET mpilint-java)
  target_sources(mpilintWorker PRIVATE Java.cpp)
  target_link_libraries(mpilintWorker PRIVATE mpilint-java)
else()
  target_sources(mpilintWorker PRIVATE NoJava.cpp)
endif()
# Clang finds its own headers from where its driver would be. It is never run.
set_source_files_properties(SetUp.cpp PROPERTIES COMPILE_DEFINITIONS
                            MPILINT_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
