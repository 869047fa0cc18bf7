# Only the command line links these, so the plugin and the language server stay free of Flang.
function(mpilint_fortran_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
endfunction()

mpilint_fortran_library(mpilint-fortran-text text)
target_precompile_headers(mpilint-fortran-text REUSE_FROM mpilint-mpi)

# Flang's own package file needs MLIR, which we do not.
set(flang_libraries "")
foreach(part IN ITEMS Semantics Evaluate Parser Support Decimal)
  find_library(MPILINT_FLANG_${part} Fortran${part} PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
  list(APPEND flang_libraries "${MPILINT_FLANG_${part}}")
endforeach()
set(has_flang OFF)
if(LLVM_VERSION_MAJOR EQUAL 22 AND NOT flang_libraries MATCHES NOTFOUND)
  set(has_flang ON)
endif()
option(MPILINT_FORTRAN "Read Fortran; takes the libraries of Flang 22" ${has_flang})
if(NOT MPILINT_FORTRAN)
  return()
elseif(NOT has_flang)
  message(FATAL_ERROR "MPILINT_FORTRAN needs the libraries of Flang 22 in ${LLVM_LIBRARY_DIR}")
endif()

mpilint_fortran_library(mpilint-flang flang)
# Flang's headers do not compile as C++20. Its own libraries do the work, so ours may be small.
set_target_properties(mpilint-flang PROPERTIES CXX_STANDARD 17)
include(TestBigEndian)
test_big_endian(is_big_endian)
target_compile_definitions(mpilint-flang PRIVATE FLANG_$<IF:${is_big_endian},BIG,LITTLE>_ENDIAN=1)
target_compile_options(mpilint-flang PRIVATE -O1)
target_precompile_headers(mpilint-flang PRIVATE flang/Precompiled.h)
include(CheckLibraryExists)
check_library_exists(quadmath sinq "" MPILINT_HAS_QUADMATH)
target_link_libraries(mpilint-flang PRIVATE mpilint-fortran-text ${flang_libraries}
                                            $<$<BOOL:${MPILINT_HAS_QUADMATH}>:quadmath> mpilintClang)

mpilint_fortran_library(mpilint-fortran . lowering rules)
target_link_libraries(mpilint-flang PRIVATE mpilint-fortran)
target_precompile_headers(mpilint-fortran REUSE_FROM mpilint-mpi)
target_link_libraries(mpilint-fortran PUBLIC mpilint-flang)
