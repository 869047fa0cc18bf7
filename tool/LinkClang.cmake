# mpilintClang is what the command line needs to run Clang. The plugin must not link it.
add_library(mpilintClang INTERFACE)

# Loading the shared libraries takes as long as analysing a small C program.
option(MPILINT_STATIC_CLANG "Link Clang into the command line, if its archives are installed" ON)

# Archives are named by file, because their targets bring in the shared libLLVM. Each stands before
# those that it uses, and not every version of Clang has all of them.
set(archives "")
foreach(part IN ITEMS Tidy Tooling Format ToolingInclusions ToolingCore Rewrite Frontend Driver
                      Options Parse Serialization Sema APINotes Edit AnalysisLifetimeSafety Analysis
                      ASTMatchers AST Lex Basic Support)
  if(TARGET clang${part})
    get_target_property(archive clang${part} LOCATION)
    list(APPEND archives "${archive}")
  endif()
endforeach()
set(components "")
foreach(part IN ITEMS FrontendOpenACC FrontendOpenMP FrontendDriver FrontendHLSL Option Plugins WindowsDriver)
  if(TARGET LLVM${part})
    list(APPEND components LLVM${part})
  endif()
endforeach()

set(clang_is_static ${MPILINT_STATIC_CLANG})
get_target_property(support LLVMSupport LOCATION)
foreach(archive IN LISTS archives support)
  if(NOT archive MATCHES "[.]a$" OR NOT EXISTS "${archive}")
    set(clang_is_static OFF)
  endif()
endforeach()

if(clang_is_static)
  target_link_libraries(mpilintClang INTERFACE ${archives} ${components})
  # LLVM names libraries, such as Z3, that nothing here calls.
  target_link_options(mpilintClang INTERFACE LINKER:--as-needed)
else()
  target_link_libraries(mpilintClang INTERFACE clangTidy clang-cpp LLVM)
endif()
