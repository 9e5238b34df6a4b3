add_library(warpbook_grader STATIC grader.cpp marks.cpp submissions.cpp)
target_link_libraries(warpbook_grader PUBLIC warpbook_judge warpbook_runner)
