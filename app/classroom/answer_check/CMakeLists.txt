warpbook_library(warpbook_answer_check
  SOURCES json.cpp judgement.cpp points.cpp rewording.cpp summary.cpp
  PUBLIC warpbook_course warpbook_report warpbook_wording
  PRIVATE warpbook_base warpbook_text)
