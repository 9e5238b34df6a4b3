warpbook_test(counts_test LABEL simulator SOURCES counts_test.cpp
  LIBRARIES simulator_counts warpbook_test_support)
target_compile_definitions(counts_test PRIVATE COUNTS_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}")
