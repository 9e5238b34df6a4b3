warpbook_library(warpbook_devices
  SOURCES devices.cpp environment.cpp
  PUBLIC warpbook_base warpbook_process warpbook_report warpbook_toolchain)

# It asks NVIDIA's driver about its devices, so that the application never loads the driver.
warpbook_helper_program(warpbook_probe SOURCES probe.cpp PRIVATE warpbook_base)
