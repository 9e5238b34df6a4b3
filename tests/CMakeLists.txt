find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)

# A test may look into any part.
include_directories("${PROJECT_SOURCE_DIR}/app")

# Everything that ctest needs. scripts/test builds this.
add_custom_target(tests)
add_dependencies(tests product warpbook_standalone)

# Tests take long to optimise and gain nothing by it.
warpbook_precompile(test_headers test_headers.hpp -O0 -U_FORTIFY_SOURCE)
target_link_libraries(test_headers PRIVATE GTest::gmock)

# warpbook_test(NAME [SOURCES file...] [FOLDERS folder...] [LIBRARIES target...] [LABEL label]):
# one GoogleTest program. It takes each *_test.cpp of its folders that no earlier program has.
# Its tests whose names start with Gpu/ get the label `gpu` instead.
function(warpbook_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "LABEL" "SOURCES;FOLDERS;LIBRARIES")
  get_property(taken DIRECTORY PROPERTY WARPBOOK_TEST_SOURCES)
  foreach(folder ${test_FOLDERS})
    file(GLOB found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${folder}/*_test.cpp)
    list(REMOVE_ITEM found ${taken})
    list(APPEND test_SOURCES ${found})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY WARPBOOK_TEST_SOURCES ${test_SOURCES})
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

warpbook_test(unit_tests LIBRARIES warpbook_test_support
  FOLDERS base course devices ladder lexer report saved text wording
  SOURCES diagnosis/compiler_output_test.cpp process/activity_test.cpp process/process_test.cpp
    runner/program_events_test.cpp runner/speed_report_test.cpp
    sources/variable_names_test.cpp toolchain/cache_entry_test.cpp
    toolchain/compiler_flags_test.cpp toolchain/toolchain_test.cpp)
target_compile_definitions(unit_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
warpbook_test(session_tests LIBRARIES warpbook_test_support FOLDERS editing session)
warpbook_test(runner_tests LABEL simulator LIBRARIES warpbook_test_support
  FOLDERS background diagnosis process runner sources toolchain)
warpbook_test(lesson_tests LABEL simulator LIBRARIES warpbook_test_support FOLDERS lessons)
add_library(stand_in_cublas MODULE lessons/stand_in_cublas.cpp)
target_include_directories(stand_in_cublas SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
set_target_properties(stand_in_cublas PROPERTIES
  OUTPUT_NAME cublas SUFFIX ".so.${CUDAToolkit_VERSION_MAJOR}"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/stand-in-cublas")
add_dependencies(lesson_tests stand_in_cublas)
target_compile_definitions(lesson_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
warpbook_test(command_tests LABEL simulator LIBRARIES warpbook_test_support FOLDERS cli)
warpbook_test(exercise_tests LABEL simulator LIBRARIES warpbook_test_support
  FOLDERS classroom/answer_check)
warpbook_test(department_tests LABEL simulator LIBRARIES warpbook_test_support
  FOLDERS classroom/assignments classroom/class_marks classroom/exporter classroom/pack_check remote)
target_compile_definitions(department_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
add_executable(without_calls classroom/class_marks/without_calls.cpp)
set_target_properties(without_calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_dependencies(department_tests without_calls)

get_filename_component(environment "${CUDAToolkit_NVCC_EXECUTABLE}/../.." ABSOLUTE)
add_test(NAME Install.RunsReadOnlyAsAnOrdinaryUserWithNoCheckout
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/route" cmake "${CMAKE_COMMAND}"
    "${PROJECT_BINARY_DIR}" "${environment}")
set_tests_properties(Install.RunsReadOnlyAsAnOrdinaryUserWithNoCheckout PROPERTIES
  LABELS simulator TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT DISPLAY=)

if(WARPBOOK_GUI)
  find_package(imgui REQUIRED)
  warpbook_test(font_tests LIBRARIES warpbook_test_support warpbook_ui imgui::imgui
    SOURCES ui/glyph_test.cpp)
  target_compile_definitions(font_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")

  find_package(implot REQUIRED)
  warpbook_test(layout_tests LABEL simulator SOURCES ui/layout_test.cpp ui/panes_test.cpp
    LIBRARIES warpbook_test_support warpbook_background warpbook_ui warpbook_ui_views implot::implot)

  warpbook_test(window_tests LABEL window LIBRARIES warpbook_test_support FOLDERS ui
    SOURCES support/extra_keys.cpp)
  # Xlib's macros would spoil the files after it.
  set_source_files_properties(support/extra_keys.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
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
add_subdirectory(layers)
add_subdirectory(programs)
add_subdirectory(scripts)
add_subdirectory(simulator)
add_subdirectory(validation)
add_subdirectory(xray)
