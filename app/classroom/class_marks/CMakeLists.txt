warpbook_library(warpbook_class_marks
  SOURCES class_folder.cpp file_names.cpp grading.cpp marks.cpp marks_folder.cpp submissions.cpp
  PUBLIC warpbook_base warpbook_answer_check warpbook_course warpbook_process
  PRIVATE warpbook_devices warpbook_report warpbook_runner warpbook_text)
