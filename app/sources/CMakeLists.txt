warpbook_library(warpbook_sources
  SOURCES course_files.cpp entries.cpp old_calls.cpp outline.cpp program_sources.cpp source_tree.cpp
    suspicions.cpp
  PUBLIC warpbook_base warpbook_report
  PRIVATE warpbook_text)
