warpbook_library(warpbook_process
  SOURCES activity.cpp confinement.cpp detached.cpp limits.cpp process.cpp sandbox.cpp
    spare_memory.cpp supervisor.cpp
  PUBLIC warpbook_base warpbook_report
  PRIVATE Threads::Threads)

add_subdirectory(sandbox_entry)
