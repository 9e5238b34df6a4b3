warpbook_library(warpbook_background
  SOURCES background_program.cpp background_runner.cpp background_tracer.cpp outside_editor.cpp
    proofreading.cpp thread_backend.cpp
  PUBLIC warpbook_base warpbook_runner warpbook_session Threads::Threads
  PRIVATE warpbook_devices warpbook_diagnosis warpbook_process warpbook_program_check
    warpbook_toolchain warpbook_tracing)
