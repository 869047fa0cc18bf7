add_library(mpilintWorker STATIC Conclude.cpp Conditionals.cpp HiddenCode.cpp HoistCheck.cpp
                                 LeadingIncludes.cpp LiveText.cpp Parse.cpp Permissive.cpp Plan.cpp
                                 Pool.cpp ReleaseCode.cpp SetUp.cpp SystemCode.cpp Worker.cpp)
target_link_libraries(mpilintWorker PUBLIC mpilintReport mpilintStore)
# Clang finds its own headers from where its driver would be. It is never run.
set_source_files_properties(SetUp.cpp PROPERTIES COMPILE_DEFINITIONS
                            MPILINT_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
