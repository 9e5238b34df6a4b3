find_package(GTest REQUIRED)
include(GoogleTest)

# Everything that ctest needs. scripts/test builds this.
add_custom_target(tests)
add_dependencies(tests product warpbook_standalone)

# Tests take long to optimise and gain nothing by it.
warpbook_precompile(test_headers test_headers.hpp -O0 -U_FORTIFY_SOURCE)
target_link_libraries(test_headers PRIVATE GTest::gmock)

# warpbook_test(NAME SOURCES file... [LIBRARIES target...] [LABEL label]): one GoogleTest program.
# Its tests whose names start with Gpu/ get the label `gpu` instead.
function(warpbook_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "LABEL" "SOURCES;LIBRARIES")
  if(NOT test_LABEL)
    set(test_LABEL host)
  endif()
  add_executable(${name} ${test_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_options(${name} PRIVATE -O0 -U_FORTIFY_SOURCE)
  target_precompile_headers(${name} REUSE_FROM test_headers)
  target_link_libraries(${name} PRIVATE ${test_LIBRARIES} GTest::gmock_main)
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  gtest_discover_tests(${name} ${discovery} TEST_FILTER -Gpu/*
    PROPERTIES LABELS ${test_LABEL} TIMEOUT 600)
  gtest_discover_tests(${name} ${discovery} TEST_FILTER Gpu/*
    PROPERTIES LABELS gpu RESOURCE_LOCK gpu TIMEOUT 600)
  add_dependencies(tests ${name})
endfunction()

add_subdirectory(support)

warpbook_test(unit_tests LIBRARIES warpbook_test_support SOURCES
  base/demangle_test.cpp
  base/numbers_test.cpp base/unicode_test.cpp report/json_test.cpp course/manifest_test.cpp
  course/buffers_test.cpp course/parameters_test.cpp course/progress_test.cpp
  course/recording_test.cpp course/translation_test.cpp report/sweep_test.cpp
  course/ascent_test.cpp course/edits_test.cpp course/questions_test.cpp course/strings_test.cpp
  runner/devices_test.cpp runner/process_test.cpp runner/program_parts_test.cpp runner/toolchain_test.cpp)
target_compile_definitions(unit_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
warpbook_test(runner_tests LABEL simulator LIBRARIES warpbook_test_support SOURCES
  runner/background_runner_test.cpp runner/builder_test.cpp runner/checked_test.cpp
  runner/edits_test.cpp runner/faults_test.cpp runner/program_sources_test.cpp)
warpbook_test(lesson_tests LABEL simulator LIBRARIES warpbook_test_support SOURCES
  lessons/ladders_test.cpp lessons/lessons_test.cpp)
add_library(stand_in_cublas MODULE lessons/stand_in_cublas.cpp)
target_include_directories(stand_in_cublas SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
set_target_properties(stand_in_cublas PROPERTIES
  OUTPUT_NAME cublas SUFFIX ".so.${CUDAToolkit_VERSION_MAJOR}"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/stand-in-cublas")
add_dependencies(lesson_tests stand_in_cublas)
warpbook_test(command_tests LABEL simulator LIBRARIES warpbook_test_support SOURCES
  cli/commands_test.cpp cli/exercise_test.cpp cli/sweep_test.cpp)
warpbook_test(exercise_tests LABEL simulator LIBRARIES warpbook_test_support warpbook_judge SOURCES
  exercises/answers_test.cpp exercises/files_test.cpp exercises/judge_test.cpp)
warpbook_test(department_tests LABEL simulator LIBRARIES warpbook_test_support SOURCES
  exporter/program_test.cpp grading/grade_test.cpp packs/pack_test.cpp via/servers_test.cpp
  via/via_test.cpp)
target_compile_definitions(department_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
add_executable(without_calls grading/without_calls.cpp)
set_target_properties(without_calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_dependencies(department_tests without_calls)

get_filename_component(environment "${CUDAToolkit_NVCC_EXECUTABLE}/../.." ABSOLUTE)
add_test(NAME Install.RunsReadOnlyAsAnOrdinaryUserWithNoCheckout
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/route" cmake "${CMAKE_COMMAND}"
    "${PROJECT_BINARY_DIR}" "${environment}")
set_tests_properties(Install.RunsReadOnlyAsAnOrdinaryUserWithNoCheckout PROPERTIES
  LABELS simulator TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT DISPLAY=)

if(WARPBOOK_GUI)
  warpbook_test(window_tests LABEL window LIBRARIES warpbook_test_support SOURCES
    support/extra_keys.cpp ui/department_test.cpp
    ui/editing_test.cpp ui/exercise_test.cpp ui/ladder_test.cpp
    ui/lecture_test.cpp ui/playground_test.cpp ui/reopening_test.cpp ui/window_test.cpp
    ui/xray_test.cpp)
  find_package(imgui REQUIRED)
  warpbook_test(font_tests LIBRARIES warpbook_test_support warpbook_ui imgui::imgui SOURCES
    ui/glyph_test.cpp ui/text_model_test.cpp)
  target_compile_definitions(font_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")

  add_library(faulty_disk MODULE support/faulty_disk.cpp)
  set_target_properties(faulty_disk PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

  find_package(X11 REQUIRED)
  add_executable(drop_files support/drop_files.cpp)
  target_link_libraries(drop_files PRIVATE X11::X11)
  set_target_properties(drop_files PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(window_tests PRIVATE X11::X11)
  target_compile_definitions(window_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
  add_dependencies(window_tests drop_files faulty_disk)
endif()
add_subdirectory(programs)
add_subdirectory(scripts)
add_subdirectory(simulator)
add_subdirectory(xray)
