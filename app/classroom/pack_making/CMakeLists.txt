warpbook_library(warpbook_pack_making
  SOURCES from_program.cpp gradescope.cpp handout.cpp pack_files.cpp starter.cpp
  PUBLIC warpbook_base warpbook_course warpbook_program_check warpbook_report
  PRIVATE warpbook_devices warpbook_lexer warpbook_runner warpbook_sources warpbook_text
    warpbook_toolchain warpbook_wording)
