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

add_library(mpilintWorker STATIC Conclude.cpp Conditionals.cpp Gpu.cpp GpuHeaders.inc
                                 HeaderOrigin.cpp HiddenCode.cpp HoistCheck.cpp LeadingIncludes.cpp
                                 LiveText.cpp MissingHeaders.cpp NearbyFiles.cpp Parse.cpp
                                 Pasted.cpp Permissive.cpp Plan.cpp Pool.cpp ReleaseCode.cpp
                                 SetUp.cpp SystemCode.cpp Worker.cpp)
target_include_directories(mpilintWorker PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(mpilintWorker PUBLIC mpilintReport mpilintStore)
# Clang finds its own headers from where its driver would be. It is never run.
set_source_files_properties(SetUp.cpp PROPERTIES COMPILE_DEFINITIONS
                            MPILINT_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
