# The grammar is not part of this project: tool/bootstrap obtains it, and checks its hash.
set(MPILINT_JAVA_GRAMMAR "${PROJECT_BINARY_DIR}/tree-sitter-java" CACHE PATH
    "The unpacked package tree-sitter-java 0.23.5; without it, Java is not read")
find_library(MPILINT_TREE_SITTER NAMES libtree-sitter.a tree-sitter)
if(NOT MPILINT_TREE_SITTER OR NOT EXISTS "${MPILINT_JAVA_GRAMMAR}/src/parser.c")
  return()
endif()

add_library(mpilint-java-grammar STATIC "${MPILINT_JAVA_GRAMMAR}/src/parser.c")
target_compile_options(mpilint-java-grammar PRIVATE -w)
set_target_properties(mpilint-java-grammar PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

file(GLOB sources CONFIGURE_DEPENDS *.cpp lowering/*.cpp)
add_library(mpilint-java STATIC ${sources})
target_precompile_headers(mpilint-java REUSE_FROM mpilint-mpi)
target_link_libraries(mpilint-java PRIVATE mpilint-java-grammar "${MPILINT_TREE_SITTER}")
