# The target `archive` packs a command line that needs nothing installed, with all that it reads.
option(MPILINT_ARCHIVE "Link the static program of the archive; takes Debian's packages" OFF)
if(NOT MPILINT_ARCHIVE)
  return()
endif()
if(LLVM_VERSION_MAJOR LESS 22 OR NOT clang_is_static)
  message(NOTICE "The archive will not be built: it needs the static libraries of Clang 22")
  return()
endif()

# Not lib/clang, which belongs to a Clang in the prefix that the archive is unpacked into.
set(resource_dir lib/mpilint)
set(doc_dir share/doc/mpilint)
set(resources_path _ZN5clang16GetResourcesPathB5cxx11EN4llvm9StringRefE)

add_executable(mpilint-static BundledHeaders.cpp LocalUsers.cpp)
target_compile_definitions(mpilint-static PRIVATE MPILINT_RESOURCE_DIR="${resource_dir}"
                                                  GET_RESOURCES_PATH="${resources_path}")
target_link_libraries(mpilint-static PRIVATE mpilintMain)
target_link_options(mpilint-static PRIVATE -static LINKER:--wrap=${resources_path})
set_target_properties(mpilint-static PROPERTIES OUTPUT_NAME mpilint RUNTIME_OUTPUT_DIRECTORY .
                                                MPILINT_NO_SHARED_LIBRARIES ON)

# LLVM names the system's shared libraries by file, which a static link refuses.
get_target_property(shared LLVMSupport INTERFACE_LINK_LIBRARIES)
set(static "$<BOOL:$<TARGET_PROPERTY:MPILINT_NO_SHARED_LIBRARIES>>")
set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES
             "$<IF:${static},LLVMDemangle;z;zstd,${shared}>")

set(archive_only COMPONENT archive EXCLUDE_FROM_ALL)
install(TARGETS mpilint-static DESTINATION bin ${archive_only})
install(DIRECTORY "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include"
        DESTINATION ${resource_dir} ${archive_only})
install(FILES "${man_page}" DESTINATION share/man/man1 ${archive_only})
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/LICENSE" NOTICE
        DESTINATION ${doc_dir} ${archive_only})
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_SOURCE_DIR}/tool/example"
        DESTINATION ${doc_dir} ${archive_only})

set(projects llvm glibc gcc zlib zstd)
set(packages llvm-${LLVM_VERSION_MAJOR}-dev libc6-dev libstdc++6 zlib1g-dev libzstd-dev)
foreach(project package IN ZIP_LISTS projects packages)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${project}
          DESTINATION ${doc_dir}/licenses ${archive_only})
endforeach()
if(TARGET mpilint-java)
  install(FILES /usr/share/doc/libtree-sitter-dev/copyright RENAME tree-sitter
          DESTINATION ${doc_dir}/licenses ${archive_only})
  install(FILES "${MPILINT_JAVA_GRAMMAR}/LICENSE" RENAME tree-sitter-java
          DESTINATION ${doc_dir}/licenses ${archive_only})
endif()
foreach(license IN ITEMS Apache-2.0 GPL-2 GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${license}
          DESTINATION ${doc_dir}/licenses ${archive_only})
endforeach()

set(CPACK_OUTPUT_CONFIG_FILE "${CMAKE_CURRENT_BINARY_DIR}/CPackConfig.cmake")
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS "${CMAKE_CURRENT_BINARY_DIR};mpilint;archive;/")
set(CPACK_PACKAGE_FILE_NAME mpilint-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)

add_custom_target(archive COMMAND "${CMAKE_CPACK_COMMAND}" --config "${CPACK_OUTPUT_CONFIG_FILE}"
                                  -B "${PROJECT_BINARY_DIR}" USES_TERMINAL VERBATIM)
add_dependencies(archive mpilint-static man-page)
