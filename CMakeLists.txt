cmake_minimum_required(VERSION 3.25)
project(warpbook VERSION 0.1.0 LANGUAGES C CXX)

option(WARPBOOK_GUI "Build the window. Off builds the terminal commands only, for a server" ON)
option(WARPBOOK_TESTS "Build the tests and benchmarks" OFF)
option(CMAKE_UNITY_BUILD "Compile each target as one file: a quicker first build, slower edits" ON)
option(WARPBOOK_LINT "Also write compile commands for the lessons, for clang-tidy" OFF)
option(WARPBOOK_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Conventions.cmake)
include(cmake/Targets.cmake)

# Only the toolkit's headers are needed here: lessons are compiled when they first run, for the
# card that runs them.
find_package(CUDAToolkit 12.9 REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(app)

include(cmake/Resources.cmake)
if(WARPBOOK_GUI)
  include(cmake/Desktop.cmake)
endif()

if(WARPBOOK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(WARPBOOK_LINT)
  include(cmake/LessonLint.cmake)
endif()
