add_library(warpbook_grader STATIC class_folder.cpp file_names.cpp grader.cpp marks.cpp
  marks_folder.cpp submissions.cpp)
target_link_libraries(warpbook_grader PUBLIC warpbook_judge warpbook_runner)
