# One test for each function named test_* in each *_test.sh.
foreach(suite toolkit manager mirror jobs environment build display gpu package docs tidy)
  set(script "${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.sh")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")
  file(STRINGS "${script}" definitions REGEX "^test_[a-z0-9_]+\\(\\)")
  foreach(definition IN LISTS definitions)
    string(REGEX REPLACE "^test_([a-z0-9_]+).*" "\\1" case "${definition}")
    set(name "Scripts.${suite}.${case}")
    add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/run_case.sh"
      "${script}" "test_${case}" "${CMAKE_COMMAND}" "${CMAKE_MAKE_PROGRAM}")
    set_tests_properties(${name} PROPERTIES LABELS host TIMEOUT 120 SKIP_RETURN_CODE 77)
  endforeach()
endforeach()
