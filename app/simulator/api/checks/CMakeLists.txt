# Checks of a program's calls, and of the work that they queue.
simulator_api_part(simulator_api_checks
  SOURCES child_races.cpp leaks.cpp pointer_causes.cpp queued_work.cpp size_checks.cpp
    stream_races.cpp timers.cpp transfer_checks.cpp unwritten_causes.cpp
  PUBLIC simulator_api_state
  PRIVATE simulator_api_host_access simulator_api_host_program)
