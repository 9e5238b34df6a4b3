# Lists that are read from the toolkit's headers, so that they match whichever version is in use.

# The header as the compiler sees it, with macros such as cuMemAlloc -> cuMemAlloc_v2 applied.
function(warpbook_preprocess header result)
  list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  find_file(path ${header} PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
    NO_CACHE REQUIRED)
  execute_process(COMMAND "${CMAKE_C_COMPILER}" -E -P ${includes} ${ARGN} "${path}"
    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# The names of the header's functions that return that type.
function(warpbook_functions_in header status_type result)
  warpbook_preprocess(${header} text)
  string(REGEX MATCHALL "${status_type}[ \n]+cu[A-Za-z0-9_]+ *\\(" functions "${text}")
  list(TRANSFORM functions REPLACE "${status_type}[ \n]+([A-Za-z0-9_]+).*" "\\1")
  set(${result} "${functions}" PARENT_SCOPE)
endfunction()

# Writes API_statuses.inc, each status with its name; API_refused.cpp, a refusal for each entry
# point of the header and for those named after the last argument; and API_per_thread.cpp.
function(warpbook_list_names api header status_type status_pattern)
  warpbook_preprocess(${header} text)

  string(REGEX MATCHALL "(${status_pattern}) *=" statuses "${text}")
  list(TRANSFORM statuses REPLACE "([A-Za-z0-9_]+) *=" "{\\1, \"\\1\"},\n")
  list(JOIN statuses "" statuses)
  file(CONFIGURE OUTPUT ${api}_statuses.inc CONTENT "${statuses}")

  warpbook_functions_in(${header} ${status_type} functions)
  warpbook_preprocess(${header} text -DCUDA_API_PER_THREAD_DEFAULT_STREAM)
  string(REGEX MATCHALL "cu[A-Za-z0-9_]+_pt(ds|sz)" variants "${text}")
  list(REMOVE_DUPLICATES variants)
  set(definitions "#include <${header}>\n#include \"simulator/api/calls/per_thread.hpp\"\n")
  foreach(variant IN LISTS variants)
    string(REGEX REPLACE "_pt(ds|sz)$" "" plain ${variant})
    if(plain IN_LIST functions)
      string(APPEND definitions "WARPBOOK_PER_THREAD(${plain}, ${variant})\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT ${api}_per_thread.cpp CONTENT "${definitions}")

  list(APPEND functions ${ARGN})
  list(REMOVE_DUPLICATES functions)
  list(TRANSFORM functions REPLACE "(.+)" "WARPBOOK_REFUSED(\\1)\n")
  list(JOIN functions "" functions)
  file(CONFIGURE OUTPUT ${api}_refused.cpp
    CONTENT "#include \"simulator/api/calls/refused.hpp\"\n${functions}")
endfunction()
