# Real programs and real PTX, built as the runner builds them.
set(products "${CMAKE_CURRENT_BINARY_DIR}/programs")
file(MAKE_DIRECTORY "${products}")
function(warpbook_test_program output source)
  if(NOT "-G" IN_LIST ARGN)
    set(lines -lineinfo)
  endif()
  add_custom_command(OUTPUT "${products}/${output}"
    COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -std=c++17 ${lines} -arch=compute_90
      -I "${PROJECT_SOURCE_DIR}" -MD -MF "${products}/${output}.d" ${ARGN}
      "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${products}/${output}"
    DEPENDS ${source}
    DEPFILE "${products}/${output}.d"
    VERBATIM)
  target_sources(simulator_test PRIVATE "${products}/${output}")
endfunction()

find_program(WARPBOOK_TEST_PTXAS ptxas HINTS "${CUDAToolkit_BIN_DIR}" REQUIRED)

warpbook_test(simulator_test
  SOURCES
    api_test.cpp
    bench.cpp
    checks/checks_test.cpp
    instruction_test.cpp
    kernel_test.cpp
    memory_test.cpp
    parser_test.cpp
    warp_test.cpp
    widening_test.cpp
  LIBRARIES simulator_api_fat_binary simulator_checks simulator_instructions simulator_timing
    simulator_trace)

# It sees the core's header, and none of the core's own parts.
warpbook_test(simulator_library_test SOURCES library_test.cpp LIBRARIES simulator_core)
target_compile_definitions(simulator_library_test PRIVATE SIMULATOR_SOURCE="${PROJECT_SOURCE_DIR}")

target_compile_definitions(simulator_test PRIVATE
  SIMULATOR_SOURCE="${PROJECT_SOURCE_DIR}"
  SIMULATOR_PROGRAMS="${products}"
  SIMULATOR_LIBRARIES="${WARPBOOK_LIB}"
  SIMULATOR_PTXAS="${WARPBOOK_TEST_PTXAS}"
  SIMULATOR_TOOLKIT_MAJOR=${CUDAToolkit_VERSION_MAJOR})
add_dependencies(simulator_test warpbook_cuda warpbook_cudart)

set(linked -cudart shared --no-compress -lcuda)
warpbook_test_program(kernels.ptx programs/kernels.cu -ptx)
warpbook_test_program(checks.ptx checks/kernels.cu -ptx -w)
warpbook_test_program(checks_unoptimised.ptx checks/kernels.cu -ptx -w -G)
warpbook_test_program(api_errors programs/api_errors.cu ${linked})
warpbook_test_program(answers api/answers.cu ${linked})
warpbook_test_program(scenarios programs/scenarios.cu ${linked} -code=compute_90,sm_90)
add_subdirectory(properties)
add_subdirectory(differential)
add_subdirectory(api)
add_subdirectory(features)
add_subdirectory(counts)
add_subdirectory(timing)
add_subdirectory(advice)
