simulator_core_part(simulator_counts
  SOURCES counter.cpp
  PUBLIC simulator_machine)
