include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(programs mpilint)
if(TARGET mpilint-clangd)
  list(APPEND programs mpilint-clangd)
endif()

# Users type the plugin's path, so it is the same on every system: lib/mpilint.so.
set(plugin_dir lib)
set(package_dir lib/cmake/mpilint)
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} mpilintPlugin LIBRARY DESTINATION ${plugin_dir})

configure_package_config_file(mpilintConfig.cmake.in mpilintConfig.cmake
                              INSTALL_DESTINATION ${package_dir}
                              PATH_VARS CMAKE_INSTALL_BINDIR plugin_dir)
write_basic_package_version_file(mpilintConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/mpilintConfig.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/mpilintConfigVersion.cmake"
        DESTINATION ${package_dir})

add_custom_command(OUTPUT mpilint.1
                   COMMAND "${CMAKE_COMMAND}" -DPROGRAM=$<TARGET_FILE:mpilint>
                           -DVERSION=${PROJECT_VERSION}
                           -P "${CMAKE_CURRENT_SOURCE_DIR}/MakeManPage.cmake"
                   DEPENDS mpilint mpilint.1.in MakeManPage.cmake VERBATIM)
set(man_page "${CMAKE_CURRENT_BINARY_DIR}/mpilint.1")
add_custom_target(man-page DEPENDS "${man_page}")
add_custom_target(installables ALL)
add_dependencies(installables ${programs} mpilintPlugin man-page)
install(FILES "${man_page}" TYPE MAN RENAME man1/mpilint.1)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC OPTIONAL)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)
if(TARGET mpilint-java)
  install(FILES "${MPILINT_JAVA_GRAMMAR}/LICENSE" TYPE DOC RENAME copyright.tree-sitter-java)
  install(FILES /usr/share/doc/libtree-sitter-dev/copyright TYPE DOC RENAME copyright.tree-sitter
          OPTIONAL)
endif()

# First, so that it inherits none of the Debian package's settings.
add_subdirectory(archive)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The mpilint project" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "mpilint finds wrong buffers, counts, datatypes and handles, deadlocks and races
in MPI programs without running them. It comes as a command, a clang-tidy
plugin and a language server.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What no linker sees: Clang's own headers, and the program that loads the plugin.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libclang-common-${LLVM_VERSION_MAJOR}-dev, clang-tidy-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libopenmpi-dev | libmpich-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libomp-${LLVM_VERSION_MAJOR}-dev")
include(CPack)
