# Compiles the sources of each target in batches, which more than halves a first build.
# batches.awk chooses sources that cannot disturb each other, and chooses again after an edit.

set(WARPBOOK_BATCH_PLANNER "${CMAKE_CURRENT_LIST_DIR}/batches.awk")
find_program(WARPBOOK_AWK awk REQUIRED)

function(warpbook_batch_target target)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(listed ${target} SOURCES)
  list(FILTER listed INCLUDE REGEX "\\.cpp$")
  set(sources "")
  foreach(source IN LISTS listed)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${source}" generated)
    # The instructions are tuned to what GCC inlines in files of their size.
    if(NOT generated AND NOT source MATCHES "/machine/instructions/")
      list(APPEND sources "${source}")
    endif()
  endforeach()
  list(LENGTH sources count)
  if(count LESS 2)
    return()
  endif()

  execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE plan OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND "${WARPBOOK_AWK}" -f "${WARPBOOK_BATCH_PLANNER}" -v most=16
      -v "root=${PROJECT_SOURCE_DIR}" ${sources})
  string(REPLACE "\n" ";" plan "${plan}")
  list(FILTER plan INCLUDE REGEX " ")
  foreach(batch IN LISTS plan)
    string(REPLACE " " ";" numbers "${batch}")
    set(padded none ${sources})
    list(GET padded ${numbers} members)
    list(GET numbers 0 first)
    set_source_files_properties(${members} TARGET_DIRECTORY ${target}
      PROPERTIES UNITY_GROUP ${target}_${first})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes every included file for a header, where this warning would be deserved.
  target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  set_property(DIRECTORY APPEND PROPERTY
    CMAKE_CONFIGURE_DEPENDS "${WARPBOOK_BATCH_PLANNER}" ${sources})
endfunction()

function(warpbook_batch_folder folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    warpbook_batch_target(${target})
  endforeach()
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    warpbook_batch_folder("${inner}")
  endforeach()
endfunction()
