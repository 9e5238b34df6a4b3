warpbook_library(warpbook_process
  SOURCES confinement.cpp detached.cpp following.cpp keeper.cpp process.cpp spare_memory.cpp
  PUBLIC warpbook_base warpbook_report
  PRIVATE Threads::Threads)
