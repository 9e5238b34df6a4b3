warpbook_library(warpbook_report
  SOURCES channel.cpp events.cpp json.cpp phrase.cpp program.cpp sweep.cpp trace.cpp
  PUBLIC nlohmann_json::nlohmann_json)
