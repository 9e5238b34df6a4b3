# The kinds of target that app/ is made of. Each takes the same arguments:
#
#   SOURCES file...    its files, in this folder or below
#   PUBLIC target...   what its headers include
#   PRIVATE target...  what only its .cpp files include
#   OPTIMISED          it has loops that users wait for, so it is fully optimised
#
# app/ itself is on no include path. A target sees the headers of its own folder and of the targets
# that it names, so an #include of any other folder fails to compile.

# Lets a target, and those that use it, write #include "FOLDER/name.hpp" for this folder of app/.
function(warpbook_offer_headers target scope)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/app"
    OUTPUT_VARIABLE folder)
  string(REPLACE "/" "-" name "${folder}")
  set(root "${PROJECT_BINARY_DIR}/headers/${name}")
  if(NOT IS_SYMLINK "${root}/${folder}")
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY "${root}/${parent}")
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${folder}" SYMBOLIC)
  endif()
  target_include_directories(${target} ${scope} "${root}")
endfunction()

function(warpbook_set_up_target target)
  cmake_parse_arguments(PARSE_ARGV 1 the "OPTIMISED" "" "SOURCES;PUBLIC;PRIVATE")
  target_sources(${target} PRIVATE ${the_SOURCES})
  target_link_libraries(${target} PUBLIC ${the_PUBLIC} PRIVATE ${the_PRIVATE})
  warpbook_offer_headers(${target} PUBLIC)
  if(NOT the_OPTIMISED)
    target_compile_options(${target} PRIVATE ${WARPBOOK_LIGHT_OPTIMISATION})
    target_precompile_headers(${target} REUSE_FROM standard_headers)
  endif()
endfunction()

# A part of the application or of the simulator.
function(warpbook_library target)
  add_library(${target} STATIC)
  warpbook_set_up_target(${target} ${ARGN})
endfunction()

# A library that is loaded into a CUDA program. That program may come from another compiler, so
# the library carries its own hidden copy of the C++ runtime.
function(warpbook_loaded_library target)
  add_library(${target} SHARED)
  warpbook_set_up_target(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${WARPBOOK_LIB}"
    INSTALL_RPATH "$ORIGIN")
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
  target_include_directories(${target} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  install(TARGETS ${target} LIBRARY DESTINATION lib/warpbook)
  add_dependencies(product ${target})
endfunction()

# A small program that Warpbook starts to talk to NVIDIA's libraries.
function(warpbook_helper_program target)
  add_executable(${target})
  warpbook_set_up_target(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPBOOK_LIB}")
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
  target_include_directories(${target} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  install(TARGETS ${target} RUNTIME DESTINATION lib/warpbook)
  add_dependencies(product ${target})
endfunction()
