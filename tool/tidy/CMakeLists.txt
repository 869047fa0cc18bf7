add_library(mpilintOptions STATIC Options.cpp)

# Objects, because a linker would drop a module that only registers itself from an archive.
add_library(mpilintModule OBJECT Module.cpp)
target_link_libraries(mpilintModule PUBLIC mpilintOptions mpilintStore)
target_precompile_headers(mpilintModule REUSE_FROM mpilint-clang)

add_library(mpilintPlugin MODULE Plugin.cpp)
target_link_libraries(mpilintPlugin PRIVATE mpilintModule mpilintChecks)
set_target_properties(mpilintPlugin PROPERTIES OUTPUT_NAME mpilint PREFIX "")
