add_executable(mpilint Arguments.cpp Main.cpp)
target_compile_definitions(mpilint PRIVATE MPILINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(mpilint PRIVATE mpilintChecks mpilintDriver mpilintClang)
