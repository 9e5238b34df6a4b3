add_executable(bench_edit edit.cpp)
target_link_libraries(bench_edit PRIVATE warpbook_test_support)
set_target_properties(bench_edit PROPERTIES
  OUTPUT_NAME edit RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
add_dependencies(tests bench_edit)

if(WARPBOOK_GUI)
  add_executable(bench_interaction interaction.cpp)
  target_link_libraries(bench_interaction PRIVATE warpbook_test_support)
  set_target_properties(bench_interaction PROPERTIES
    OUTPUT_NAME interaction RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  add_dependencies(tests bench_interaction)
endif()
