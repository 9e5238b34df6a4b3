# What every target shares: the language level, the warnings and the place of each product.
# The build tree has the shape of an installed one, so the program finds its files in one way.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(WARPBOOK_BIN "${PROJECT_BINARY_DIR}/bin")
set(WARPBOOK_LIB "${PROJECT_BINARY_DIR}/lib/warpbook")
set(WARPBOOK_SHARE "${PROJECT_BINARY_DIR}/share/warpbook")

# Programs get -fPIC too, so that they can share precompiled headers with the libraries.
add_compile_options(-fPIC -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(WARPBOOK_WERROR)
  add_compile_options(-Werror)
endif()

# A unity build reads all the sources of a target as one file. With smaller groups, two equal
# private names would clash only on the day that a new file moved them into one group.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes every included file for a header, where this warning would be deserved.
  add_compile_options(-Wno-subobject-linkage)
endif()

# Everything that `warpbook` needs at run time. scripts/start builds this and nothing else.
add_custom_target(product)

# warpbook_precompile(TARGET HEADER option...): compiles a header of this folder, for other targets
# that have the same options to use with REUSE_FROM.
function(warpbook_precompile target header)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  target_compile_options(${target} PRIVATE ${ARGN})
  target_precompile_headers(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${header}")
endfunction()

# Most code gains nothing from full optimisation, which would double the time of a build.
set(WARPBOOK_LIGHT_OPTIMISATION $<$<CONFIG:Release>:-O1>)
warpbook_precompile(standard_headers standard_headers.hpp ${WARPBOOK_LIGHT_OPTIMISATION})
