# The fuzzers, in a build of their own with clang and the sanitizers. scripts/fuzz makes it.
cmake_minimum_required(VERSION 3.25)
project(warpbook_fuzz LANGUAGES C CXX)

add_compile_options(-O1 -gline-tables-only -w -D_GLIBCXX_ASSERTIONS
  -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

set(CMAKE_BUILD_TYPE Fuzz)
set(WARPBOOK_GUI OFF)
add_subdirectory(.. product EXCLUDE_FROM_ALL)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_executable(ptx ptx.cpp)
target_link_libraries(ptx PRIVATE simulator_core simulator_ptx)
# Text gains more from the dictionary than from watched comparisons, which are slow.
foreach(part dwarf ptx machine instructions)
  target_compile_options(simulator_${part} PRIVATE -fno-sanitize-coverage=trace-cmp)
endforeach()
target_compile_definitions(ptx PRIVATE
  FUZZ_PROFILE="${PROJECT_SOURCE_DIR}/../assets/profiles/h100.json")

add_executable(fat_binary fat_binary.cpp)
target_link_libraries(fat_binary PRIVATE simulator_api_fat_binary)
