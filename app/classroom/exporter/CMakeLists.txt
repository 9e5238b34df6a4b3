warpbook_library(warpbook_exporter
  SOURCES answers.cpp program.cpp
  PUBLIC warpbook_base warpbook_course
  PRIVATE warpbook_archives warpbook_diagnosis warpbook_runner warpbook_sources warpbook_text warpbook_toolchain
    warpbook_wording)
