warpbook_library(simulator_api_fat_binary
  SOURCES fat_binary.cpp
  PUBLIC simulator_types
  PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(simulator_api_fat_binary SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
