simulator_core_part(simulator_core
  SOURCES repeats.cpp simulator.cpp
  PUBLIC simulator_device simulator_types
  PRIVATE simulator_advice simulator_checks simulator_instructions simulator_machine
    simulator_platform simulator_ptx simulator_timing simulator_trace)
