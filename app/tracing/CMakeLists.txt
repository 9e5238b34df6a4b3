warpbook_library(warpbook_tracing
  SOURCES traced_run.cpp
  PUBLIC warpbook_runner warpbook_xray
  PRIVATE warpbook_base warpbook_process warpbook_report)
