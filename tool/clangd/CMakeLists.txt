option(MPILINT_CLANGD "Build mpilint-clangd where clangd's libraries are installed" ON)
if(NOT MPILINT_CLANGD)
  return()
endif()

if(TARGET clangdMain)
  get_target_property(archive clangdMain LOCATION)
endif()
if(LLVM_VERSION_MAJOR LESS 22)
  set(missing "LLVM 22")
elseif(NOT EXISTS "${archive}")
  set(missing "clangd's libraries")
elseif(TARGET clangdRemoteIndexProto AND NOT (Protobuf_FOUND AND gRPC_FOUND))
  set(missing "gRPC and Protobuf, which clangd's libraries use")
endif()
if(missing)
  message(NOTICE "mpilint-clangd will not be built: it needs ${missing}")
  return()
endif()

add_executable(mpilint-clangd Main.cpp Hooks.cpp)
target_compile_definitions(mpilint-clangd PRIVATE "MPILINT_RESOURCE_DIR=\"${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}\"")

# The refactorings register themselves, so nothing else would pull them out of their archive. It
# is named by its file because its target would bring in a second, static copy of Clang.
target_link_libraries(mpilint-clangd PRIVATE mpilintModule mpilintChecks mpilintMpiFlags
                      mpilintLinks
                      -Wl,--whole-archive $<TARGET_FILE:clangDaemonTweaks> -Wl,--no-whole-archive
                      clangdMain clangTidy clang-cpp)

# Sends clangd's calls of a symbol to Hooks.cpp, which knows the symbol by the given macro.
function(wrap macro)
  string(CONCAT symbol ${ARGN})
  set_property(SOURCE Hooks.cpp APPEND PROPERTY COMPILE_DEFINITIONS "${macro}=\"${symbol}\"")
  target_link_options(mpilint-clangd PRIVATE "LINKER:--wrap=${symbol}")
endfunction()

wrap(IS_FAST_TIDY_CHECK _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
wrap(GET_TIDY_OPTIONS _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16
     ClangTidyOptionsENS1_9StringRefEEEES6_)
wrap(BUILD_PREAMBLE _ZN5clang19PrecompiledPreamble5BuildERKNS_18CompilerInvocationEPKN4llvm12
     MemoryBufferENS_14PreambleBoundsENS4_18IntrusiveRefCntPtrINS_17DiagnosticsEngineEEENS9_INS4_3
     vfs10FileSystemEEESt10shared_ptrINS_22PCHContainerOperationsEEbNS4_9StringRefERNS_17
     PreambleCallbacksE)
wrap(MANGLE_COMMAND _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9
     StringRefE)
wrap(PUBLISH_DIAGNOSTICS _ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE)
