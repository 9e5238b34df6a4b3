add_library(warpbook_report STATIC channel.cpp events.cpp host_site.cpp json.cpp phrase.cpp
  program.cpp sweep.cpp trace.cpp)
target_link_libraries(warpbook_report PUBLIC nlohmann_json::nlohmann_json)
