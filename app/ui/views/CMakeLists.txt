warpbook_library(warpbook_ui_views
  SOURCES banner_view.cpp controls_view.cpp details_view.cpp device_view.cpp editing_view.cpp
    encoding_view.cpp exercise_view.cpp findings_view.cpp header_view.cpp keys.cpp keys_view.cpp
    lesson_view.cpp lessons_view.cpp marking.cpp occupancy_view.cpp outcome.cpp output_view.cpp
    page_document.cpp page_view.cpp program_source_view.cpp
    panes.cpp picker_view.cpp playground_view.cpp program_result_view.cpp
    result_view.cpp review_view.cpp search_view.cpp source_view.cpp start_view.cpp step_view.cpp
    stepping_view.cpp sweep_view.cpp tools_view.cpp verdict_view.cpp
  PUBLIC warpbook_editing warpbook_session warpbook_ui_draw warpbook_ui_editor warpbook_ui_prose
    warpbook_ui_speed warpbook_ui_xray warpbook_wording
  PRIVATE warpbook_answer_check warpbook_base warpbook_course warpbook_devices warpbook_ladder warpbook_text
    warpbook_ui_figures)
