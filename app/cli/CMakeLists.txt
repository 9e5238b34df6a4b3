find_package(CLI11 REQUIRED)

add_executable(warpbook)
warpbook_set_up_target(warpbook
  SOURCES arguments.cpp class_options.cpp calibrate.cpp check.cpp context.cpp doctor.cpp exec.cpp exercise.cpp export.cpp grade.cpp
  grade_output.cpp ladder.cpp list.cpp main.cpp output.cpp pack.cpp pack_making.cpp
  print_exercise.cpp print_figure.cpp print_program.cpp
  print_profile.cpp print_slowdowns.cpp print_timeline.cpp profile.cpp
  print_prose.cpp print_report.cpp program_words.cpp record.cpp run.cpp status_line.cpp sweep.cpp terminal.cpp
  window.cpp
  PRIVATE warpbook_answer_check warpbook_archives warpbook_base warpbook_class_marks warpbook_course warpbook_devices
    warpbook_diagnosis warpbook_exporter warpbook_ladder warpbook_pack_check warpbook_process warpbook_report
    warpbook_remote warpbook_runner warpbook_saved warpbook_sources warpbook_text warpbook_toolchain
    warpbook_pack_making warpbook_program_check warpbook_wording CLI11::CLI11)
target_compile_definitions(warpbook PRIVATE WARPBOOK_VERSION="${PROJECT_VERSION}")
if(WARPBOOK_GUI)
  target_link_libraries(warpbook PRIVATE warpbook_ui)
  target_compile_definitions(warpbook PRIVATE WARPBOOK_GUI)
endif()
set_target_properties(warpbook PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPBOOK_BIN}"
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS warpbook RUNTIME DESTINATION bin)
add_dependencies(product warpbook)
