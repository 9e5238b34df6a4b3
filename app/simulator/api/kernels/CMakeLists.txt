# Loading modules, and launching their kernels on the core.
simulator_api_part(simulator_api_kernels
  SOURCES assembler.cpp debug_ptx.cpp functions.cpp launch_conditions.cpp launching.cpp modules.cpp
    pace.cpp registration.cpp running.cpp tracing.cpp
  PUBLIC simulator_api_state
  PRIVATE simulator_api_checks simulator_api_fat_binary simulator_api_host_access
    simulator_api_host_program simulator_api_speed simulator_api_streams warpbook_base)
