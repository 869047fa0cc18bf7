# Every build compiles the targets, so that they keep up with the code.
set(targets Baseline BuildLog Module Text)
list(TRANSFORM targets APPEND .cpp OUTPUT_VARIABLE sources)
add_library(mpilint-fuzz-targets OBJECT Entry.cpp ${sources})

option(MPILINT_FUZZ "Link the fuzz targets with libFuzzer; needs -fsanitize=address" OFF)
if(NOT MPILINT_FUZZ)
  return()
endif()

foreach(library IN ITEMS mpilintDriver mpilintReport)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
# By source, because these folders share a precompiled header with all the others.
file(GLOB form ../../checks/ir/*.cpp ../../checks/ir/text/*.cpp)
set_source_files_properties(${form} DIRECTORY ../../checks PROPERTIES
                            COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)

foreach(target IN LISTS targets)
  add_executable(fuzz-${target} Entry.cpp ${target}.cpp)
  target_link_libraries(fuzz-${target} PRIVATE mpilintDriver mpilintReport mpilintChecks mpilintClang)
  target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
endforeach()
