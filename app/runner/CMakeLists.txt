warpbook_library(warpbook_runner
  SOURCES background_runner.cpp call_sites.cpp device_environment.cpp devices.cpp edit_checks.cpp
    lesson_process.cpp program_events.cpp program_runner.cpp remote/client.cpp remote/connection.cpp
    remote/link.cpp remote/protocol.cpp remote/server.cpp remote/tether.cpp runner.cpp
  PUBLIC warpbook_base warpbook_process warpbook_report warpbook_toolchain
  PRIVATE warpbook_diagnosis warpbook_sources warpbook_text Threads::Threads)
target_compile_definitions(warpbook_runner PRIVATE WARPBOOK_VERSION="${PROJECT_VERSION}")

# It asks NVIDIA's driver about its devices, so that the application never loads the driver.
warpbook_helper_program(warpbook_probe SOURCES probe.cpp PRIVATE warpbook_base)
