add_library(mpilintMpiFlags STATIC MpiFlags.cpp)

add_library(mpilintDriver STATIC Audit.cpp BuildLog.cpp Command.cpp Config.cpp Database.cpp
                                 EditableTrees.cpp FortranFlags.cpp GpuFlags.cpp Original.cpp
                                 Paths.cpp Project.cpp
                                 ResultCache.cpp Scope.cpp ShellLine.cpp SourceFiles.cpp
                                 Spellings.cpp Stages.cpp UnitMaker.cpp)
target_link_libraries(mpilintDriver PUBLIC mpilintMpiFlags mpilintOptions mpilintWorker)
