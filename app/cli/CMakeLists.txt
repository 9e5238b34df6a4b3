find_package(CLI11 REQUIRED)

add_executable(warpbook
  arguments.cpp check.cpp doctor.cpp exec.cpp exercise.cpp ladder.cpp list.cpp main.cpp
  print_exercise.cpp print_figure.cpp print_program.cpp
  print_report.cpp record.cpp run.cpp status_line.cpp sweep.cpp terminal.cpp window.cpp)
target_link_libraries(warpbook PRIVATE warpbook_course warpbook_judge warpbook_runner CLI11::CLI11)
target_compile_definitions(warpbook PRIVATE WARPBOOK_VERSION="${PROJECT_VERSION}")
if(WARPBOOK_GUI)
  target_link_libraries(warpbook PRIVATE warpbook_ui)
  target_compile_definitions(warpbook PRIVATE WARPBOOK_GUI)
endif()
set_target_properties(warpbook PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPBOOK_BIN}")
install(TARGETS warpbook RUNTIME DESTINATION bin)
add_dependencies(product warpbook)
