file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# Objects, because the archive links them a second time.
add_library(mpilintMain OBJECT ${sources})
target_compile_definitions(mpilintMain PRIVATE MPILINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(mpilintMain INTERFACE mpilintChecks mpilintDriver mpilintClang)

add_executable(mpilint)
target_link_libraries(mpilint PRIVATE mpilintMain)
