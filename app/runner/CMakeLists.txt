warpbook_library(warpbook_runner
  SOURCES call_sites.cpp child_output.cpp edit_checks.cpp input_recorder.cpp lesson_process.cpp
    program_events.cpp program_runner.cpp remote_client.cpp runner.cpp sampled_run.cpp
    server.cpp speed_causes.cpp speed_report.cpp trial_folder.cpp
  PUBLIC warpbook_base warpbook_process warpbook_remote warpbook_report warpbook_toolchain
  PRIVATE warpbook_devices warpbook_diagnosis warpbook_sources warpbook_text Threads::Threads)
