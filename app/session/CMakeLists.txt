warpbook_library(warpbook_session
  SOURCES assumed_encoding.cpp compilations.cpp detour.cpp device_selection.cpp document_actions.cpp
    exports.cpp folder_listing.cpp navigator.cpp pack_watch.cpp page.cpp page_opening.cpp
    page_requests.cpp pages.cpp playground.cpp profiler.cpp program_files.cpp
    program_tabs.cpp progress_store.cpp proof_subjects.cpp proofreader.cpp scheduler.cpp
    search.cpp session.cpp sight.cpp speed_record.cpp standing.cpp xray.cpp
  PUBLIC warpbook_answer_check warpbook_base warpbook_course warpbook_diagnosis warpbook_editing
    warpbook_ladder warpbook_process warpbook_report warpbook_devices warpbook_remote warpbook_saved warpbook_wording
    warpbook_xray
  PRIVATE warpbook_exporter warpbook_text)
