add_subdirectory(answer_check)
add_subdirectory(class_marks)
add_subdirectory(exporter)
add_subdirectory(pack_check)
