include_directories("${PROJECT_SOURCE_DIR}/app")

function(warpbook_bench name)
  add_executable(bench_${name} ${name}.cpp ${ARGN})
  target_link_libraries(bench_${name} PRIVATE warpbook_test_support)
  set_target_properties(bench_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  # As the product is. The linker would give it a benchmark's slower copies of shared templates.
  target_compile_options(bench_${name} PRIVATE ${WARPBOOK_LIGHT_OPTIMISATION})
  add_dependencies(tests bench_${name})
endfunction()

warpbook_bench(edit bare_program.cpp)
warpbook_bench(grading)
warpbook_bench(grading_programs)
if(WARPBOOK_GUI)
  warpbook_bench(interaction bare_program.cpp)
  warpbook_bench(typing)
endif()
