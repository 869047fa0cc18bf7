cmake_minimum_required(VERSION 3.20)
project(mpilint VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Static analyzer for MPI misuse in C, C++, Fortran and Java")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(Clang REQUIRED CONFIG HINTS /usr/lib/llvm-22 /usr/lib/llvm-19)
# A clangd that was built with its remote index needs gRPC, but does not look for it.
if(TARGET clangdRemoteIndexProto)
  find_package(Protobuf QUIET)
  find_package(gRPC CONFIG QUIET)
endif()

include_directories("${PROJECT_SOURCE_DIR}")
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
                    -fno-exceptions -ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()

find_program(MPILINT_CCACHE ccache)
if(MPILINT_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # Without these settings, ccache passes over all that is built on a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros "${MPILINT_CCACHE}")
endif()
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>"
                    "$<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>")

add_subdirectory(checks)
add_subdirectory(tool)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
endif()
