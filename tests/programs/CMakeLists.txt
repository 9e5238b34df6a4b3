warpbook_test(program_tests LABEL simulator LIBRARIES warpbook_test_support FOLDERS .)
target_compile_definitions(program_tests PRIVATE WARPBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
