warpbook_loaded_library(warpbook_nvrtc
  SOURCES nvrtc.cpp
  PRIVATE warpbook_simulator simulator_api_fat_binary warpbook_base)
warpbook_export_only(warpbook_nvrtc "" "nvrtc*")
