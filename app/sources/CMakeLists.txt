warpbook_library(warpbook_sources
  SOURCES course_files.cpp finding_evidence.cpp old_calls.cpp outline.cpp program_sources.cpp
    ptx_kernels.cpp source_tree.cpp variable_names.cpp
  PUBLIC warpbook_base warpbook_report
  PRIVATE warpbook_lexer warpbook_text)
