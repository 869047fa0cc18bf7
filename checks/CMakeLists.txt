# The analysis links nothing, so that the plugin takes Clang and LLVM from the clang-tidy that loads
# it. Each folder is a library of objects, and mpilintChecks has them all.
add_library(mpilintChecks INTERFACE)

function(mpilint_folder name folder headers_of)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} OBJECT ${sources})
  if(name STREQUAL headers_of)
    target_precompile_headers(${name} PRIVATE ${ARGN})
  else()
    target_precompile_headers(${name} REUSE_FROM ${headers_of})
  endif()
  target_sources(mpilintChecks INTERFACE $<TARGET_OBJECTS:${name}>)
  add_dependencies(mpilintChecks ${name})
endfunction()

mpilint_folder(mpilint-mpi mpi mpilint-mpi Precompiled.h)
foreach(folder IN ITEMS ir ir/text link
                        flow flow/domain flow/memory flow/mpi flow/library flow/engine replay
                        rules/support rules/buffers rules/sizes rules/counts rules/arguments
                        rules/lifetimes rules/ranks analysis)
  string(REPLACE / - name ${folder})
  mpilint_folder(mpilint-${name} ${folder} mpilint-mpi)
endforeach()

mpilint_folder(mpilint-clang frontend/clang mpilint-clang frontend/clang/Precompiled.h)
foreach(folder IN ITEMS lowering fixes rules)
  mpilint_folder(mpilint-clang-${folder} frontend/clang/${folder} mpilint-clang)
endforeach()

add_subdirectory(frontend/fortran)
add_subdirectory(frontend/java)
