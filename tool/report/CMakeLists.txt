find_program(MPILINT_CMARK cmark-gfm REQUIRED DOC "Renders the checks' pages for the HTML report")
file(GLOB embedded CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/docs/checks/*.md" formats/html/page.css formats/html/page.js)
add_custom_command(
  OUTPUT EmbeddedFiles.inc
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${embedded}" "-DCMARK=${MPILINT_CMARK}"
          -DOUTPUT=EmbeddedFiles.inc -P "${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake"
  DEPENDS ${embedded} Embed.cmake
  COMMENT "Embedding the checks' pages"
  VERBATIM)

# The programs find the manual from their own place, so an installation can be moved. The build
# tree has a link to it at the same distance.
include(GNUInstallDirs)
file(RELATIVE_PATH manual "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DOCDIR}/docs")
get_filename_component(link "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${manual}" ABSOLUTE)
cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${link}" is_in_build_tree)
if(is_in_build_tree AND NOT EXISTS "${link}")
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/docs" "${link}" SYMBOLIC)
endif()
add_library(mpilintLinks STATIC Links.cpp)
target_compile_definitions(mpilintLinks PRIVATE "MPILINT_MANUAL_FROM_PROGRAM=\"${manual}\"")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/Links.cpp")
add_library(mpilintReport STATIC ${sources} EmbeddedFiles.inc)
target_link_libraries(mpilintReport PUBLIC mpilintLinks mpilintOptions)
target_include_directories(mpilintReport PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(Embedded.cpp PROPERTIES
                            COMPILE_DEFINITIONS "MPILINT_RELEASE=\"${PROJECT_VERSION}\"")
