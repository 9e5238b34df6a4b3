# What can be told of the running program itself: its file, its variables, its stack and its heap.
simulator_api_part(simulator_api_host_program
  SOURCES host_declarations.cpp host_memory.cpp host_variables.cpp program_image.cpp
  PUBLIC warpbook_report
  PRIVATE simulator_dwarf warpbook_base)
