warpbook_library(warpbook_diagnosis
  SOURCES build_advice.cpp everyday_errors.cpp link_errors.cpp run_errors.cpp
  PUBLIC warpbook_process warpbook_report
  PRIVATE warpbook_base warpbook_lexer warpbook_toolchain)
