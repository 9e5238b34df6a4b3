cmake_minimum_required(VERSION 3.25)
project(warpbook VERSION 0.1.0 LANGUAGES C CXX)

option(WARPBOOK_GUI "Build the window. Off builds the terminal commands only, for a server" ON)
option(WARPBOOK_TESTS "Build the tests and benchmarks" OFF)
option(WARPBOOK_WERROR "Treat compiler warnings as errors" OFF)
# A launcher is as a rule a compiler cache, which does better with single files.
string(COMPARE EQUAL "${CMAKE_CXX_COMPILER_LAUNCHER}" "" uncached)
option(WARPBOOK_BATCHES "Compile sources in batches: a quicker first build, slower edits" ${uncached})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Conventions.cmake)

# Only the toolkit's headers are needed here: lessons are compiled when they first run, for the
# card that runs them.
find_package(CUDAToolkit 12.9 REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

foreach(part base report course judge xray runner review grader exporter kit tap simulator)
  add_subdirectory(app/${part})
endforeach()
if(WARPBOOK_GUI)
  add_subdirectory(app/ui)
endif()
add_subdirectory(app/cli)

# Only the interpreter and the kit's loops gain from full optimisation, which doubles a build's time.
warpbook_precompile(standard_headers standard_headers.hpp $<$<CONFIG:Release>:-O1>)
foreach(part base text report course judge xray runner review grader exporter tap simulator ui)
  list(APPEND unhurried warpbook_${part})
endforeach()
foreach(target warpbook ${unhurried})
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_precompile_headers(${target} REUSE_FROM standard_headers)
  endif()
endforeach()
target_precompile_headers(warpbook_machine PRIVATE cmake/standard_headers.hpp)

include(cmake/Resources.cmake)
if(WARPBOOK_GUI)
  include(cmake/Desktop.cmake)
endif()

if(WARPBOOK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

if(WARPBOOK_BATCHES)
  include(cmake/Batches.cmake)
  warpbook_batch_folder("${PROJECT_SOURCE_DIR}")
endif()
