add_library(warpbook_review STATIC answers.cpp files.cpp remarks.cpp runs.cpp translation.cpp)
target_link_libraries(warpbook_review PUBLIC warpbook_judge warpbook_xray)
