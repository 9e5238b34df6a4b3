warpbook_test(feature_tests LABEL simulator LIBRARIES warpbook_test_support SOURCES features_test.cpp)
target_compile_definitions(feature_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
