find_package(GTest QUIET)
find_program(MPILINT_LIT NAMES lit lit.py llvm-lit NAMES_PER_DIR
             HINTS "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_INSTALL_PREFIX}/build/utils/lit")
if(NOT TARGET GTest::gmock_main OR NOT MPILINT_LIT)
  message(NOTICE "The tests will not be built: they need GoogleTest, GoogleMock and LLVM's lit")
  return()
endif()

# One binary holds every unit test, linked with every library of the project.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(mpilint-unit-tests ${sources})
set_target_properties(mpilint-unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
target_link_libraries(mpilint-unit-tests PRIVATE mpilintChecks)
get_directory_property(folders DIRECTORY ../tool SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
      target_link_libraries(mpilint-unit-tests PRIVATE ${target})
    endif()
  endforeach()
endforeach()
target_link_libraries(mpilint-unit-tests PRIVATE mpilintClang GTest::gmock_main)
# Optimising the tests themselves would take longer than running them.
target_compile_options(mpilint-unit-tests PRIVATE -O0)
target_precompile_headers(mpilint-unit-tests PRIVATE <gmock/gmock.h>)

add_executable(same-findings ir/Inputs/SameFindings.cpp)
set_target_properties(same-findings PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
target_link_libraries(same-findings PRIVATE mpilintChecks mpilintClang)
target_compile_options(same-findings PRIVATE -O0)

add_subdirectory(fuzz)

if(TARGET mpilint-java)
  set(MPILINT_READS_JAVA ON)
endif()

# Keeps the project's own .clang-tidy away from the files that tests write.
configure_file(.clang-tidy .clang-tidy COPYONLY)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_test(NAME unit COMMAND mpilint-unit-tests --gtest_brief=1)
add_test(NAME lit COMMAND "${MPILINT_LIT}" -sv --no-progress-bar "${CMAKE_CURRENT_BINARY_DIR}")
