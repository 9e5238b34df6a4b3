warpbook_library(warpbook_pack_check
  SOURCES answers.cpp claims.cpp files.cpp idle_buttons.cpp remarks.cpp runs.cpp translation.cpp
  PUBLIC warpbook_course warpbook_report warpbook_runner warpbook_wording
  PRIVATE warpbook_program_check
    warpbook_answer_check warpbook_devices warpbook_ladder warpbook_text warpbook_tracing
    warpbook_xray)
