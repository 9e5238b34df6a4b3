warpbook_library(warpbook_program_check
  SOURCES cases.cpp conduct.cpp outputs.cpp program_judge.cpp
  PUBLIC warpbook_answer_check warpbook_base warpbook_course warpbook_report warpbook_runner
  PRIVATE warpbook_lexer warpbook_text)
