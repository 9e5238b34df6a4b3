# Compile commands for the sources of lessons, so that clang-tidy can read them. Nothing builds these
# targets: Warpbook compiles a lesson when it first runs. The options are clang's.

function(warpbook_lint_course name root)
  file(GLOB_RECURSE hosts CONFIGURE_DEPENDS "${root}/lessons/*.cpp")
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${root}/kernels/*.cu" "${root}/lessons/*.cu"
    "${root}/templates/*.cu")

  # clang-tidy can say nothing of an answer that is meant not to compile.
  file(GLOB manifests "${root}/lessons/*/exercises/*/exercise.toml")
  foreach(manifest IN LISTS manifests)
    file(STRINGS "${manifest}" mentions REGEX compile-error)
    if(mentions)
      cmake_path(GET manifest PARENT_PATH folder)
      file(GLOB answers "${folder}/*.cu")
      list(REMOVE_ITEM kernels ${answers})
      list(APPEND kernels "${folder}/solution.cu")
    endif()
  endforeach()

  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${hosts} ${kernels})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${name} PRIVATE
    "${root}" "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/app")
  target_include_directories(${name} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  # scripts/lib/tidy.sh writes the file, which has the options that read a source as CUDA.
  set_source_files_properties(${kernels} PROPERTIES
    LANGUAGE CXX COMPILE_OPTIONS "@${PROJECT_BINARY_DIR}/cuda/options")
endfunction()

warpbook_lint_course(lint_course "${PROJECT_SOURCE_DIR}")
warpbook_lint_course(lint_new_pack "${PROJECT_SOURCE_DIR}/assets/pack")
warpbook_lint_course(lint_course_of_faults "${PROJECT_SOURCE_DIR}/tests/course_of_faults")
warpbook_lint_course(lint_templates "${PROJECT_SOURCE_DIR}/assets")
