# Allocating, freeing, copying and filling.
simulator_api_part(simulator_api_memory
  SOURCES allocations.cpp textures.cpp transfers.cpp
  PUBLIC simulator_api_state
  PRIVATE simulator_api_checks simulator_api_host_access simulator_api_host_program
    simulator_api_speed simulator_api_streams simulator_instructions)
