warpbook_library(simulator_platform
  SOURCES platform.cpp
  PRIVATE warpbook_base Threads::Threads)
