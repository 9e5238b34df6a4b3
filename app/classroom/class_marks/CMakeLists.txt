warpbook_library(warpbook_class_marks
  SOURCES class_folder.cpp file_names.cpp grading.cpp lms_names.cpp marks.cpp marks_folder.cpp
    roster.cpp roster_marks.cpp similarity.cpp spreadsheet.cpp student_files.cpp submissions.cpp
  PUBLIC warpbook_base warpbook_answer_check warpbook_course warpbook_process warpbook_program_check
  PRIVATE warpbook_archives warpbook_devices warpbook_lexer warpbook_report warpbook_runner
    warpbook_text)
