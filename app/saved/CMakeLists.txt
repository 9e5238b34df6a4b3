warpbook_library(warpbook_saved
  SOURCES edit_file.cpp edits.cpp program_list.cpp progress.cpp rewriting.cpp
  PUBLIC warpbook_base warpbook_report warpbook_text
  PRIVATE nlohmann_json::nlohmann_json)
