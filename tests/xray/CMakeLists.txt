warpbook_test(xray_tests LABEL simulator LIBRARIES warpbook_test_support warpbook_xray
  SOURCES lessons_test.cpp xray_test.cpp)
target_compile_definitions(xray_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
