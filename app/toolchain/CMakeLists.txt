warpbook_library(warpbook_toolchain
  SOURCES build_inputs.cpp build_record.cpp builder.cpp cache_entry.cpp compiler_flags.cpp
    job_builder.cpp kernel_compiler.cpp program_builder.cpp tool_sandbox.cpp toolchain.cpp
  PUBLIC warpbook_base warpbook_process warpbook_report warpbook_sources
  PRIVATE warpbook_lexer warpbook_text)
target_compile_definitions(warpbook_toolchain PRIVATE
  WARPBOOK_NVCC="${CUDAToolkit_NVCC_EXECUTABLE}" WARPBOOK_CUDA_MAJOR=${CUDAToolkit_VERSION_MAJOR})

# It owns NVRTC, which the application itself never loads.
warpbook_helper_program(warpbook_compiler SOURCES compiler_main.cpp
  PRIVATE warpbook_base warpbook_process)
