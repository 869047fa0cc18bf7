file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# Objects, because the archive links them a second time.
add_library(mpilintMain OBJECT ${sources})
target_compile_definitions(mpilintMain PRIVATE MPILINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(mpilintMain INTERFACE mpilintChecks mpilintDriver mpilintClang)

add_executable(mpilint)
target_link_libraries(mpilint PRIVATE mpilintMain)

# Every worker is a fork, which has to copy what the loader has relocated.
include(CheckLinkerFlag)
check_linker_flag(CXX "-no-pie;-static-libstdc++" MPILINT_LINKS_FIXED)
if(clang_is_static AND MPILINT_LINKS_FIXED)
  target_link_options(mpilint PRIVATE -no-pie -static-libstdc++)
endif()
