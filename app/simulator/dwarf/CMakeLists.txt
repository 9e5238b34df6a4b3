# Reads debugging information, of kernels and of a program's host code.
simulator_core_part(simulator_dwarf
  SOURCES debug_entries.cpp debug_section.cpp)
