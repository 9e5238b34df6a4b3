add_library(warpbook_judge STATIC json.cpp judge.cpp rewording.cpp summary.cpp)
target_link_libraries(warpbook_judge PUBLIC warpbook_course PRIVATE nlohmann_json::nlohmann_json)
