warpbook_library(warpbook_remote
  SOURCES connection.cpp link.cpp protocol.cpp srun_guard.cpp
  PUBLIC warpbook_base warpbook_devices warpbook_process
  PRIVATE warpbook_report Threads::Threads)
target_compile_definitions(warpbook_remote PRIVATE WARPBOOK_VERSION="${PROJECT_VERSION}")
