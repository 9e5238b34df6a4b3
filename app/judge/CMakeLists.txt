add_library(warpbook_judge STATIC judge.cpp summary.cpp)
target_link_libraries(warpbook_judge PUBLIC warpbook_course)
