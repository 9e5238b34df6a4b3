add_library(warpbook_runner STATIC
  detached.cpp
  background_runner.cpp build_advice.cpp builder.cpp cache_entry.cpp call_sites.cpp
  compiler_flags.cpp devices.cpp diagnosis.cpp following.cpp guest.cpp lesson_process.cpp
  old_calls.cpp process.cpp program_builder.cpp program_events.cpp program_runner.cpp runner.cpp
  course_files.cpp edit_checks.cpp keeper.cpp entries.cpp kernel_compiler.cpp outline.cpp preparer.cpp program_sources.cpp
  source_tree.cpp spare_memory.cpp
  build_inputs.cpp seal.cpp everyday_errors.cpp link_errors.cpp suspicions.cpp toolchain.cpp
  remote/client.cpp remote/connection.cpp remote/link.cpp remote/protocol.cpp remote/server.cpp
  remote/tether.cpp)
target_link_libraries(warpbook_runner PUBLIC warpbook_text warpbook_report Threads::Threads)
set_source_files_properties(toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "WARPBOOK_NVCC=\"${CUDAToolkit_NVCC_EXECUTABLE}\";WARPBOOK_CUDA_MAJOR=${CUDAToolkit_VERSION_MAJOR}")
set_source_files_properties(remote/protocol.cpp PROPERTIES COMPILE_DEFINITIONS
  "WARPBOOK_VERSION=\"${PROJECT_VERSION}\"")

# The application itself never loads NVIDIA's libraries: the probe asks the driver about its
# devices, and the compiler owns NVRTC.
foreach(helper probe compiler)
  add_executable(warpbook_${helper} ${helper}.cpp)
  target_link_libraries(warpbook_${helper} PRIVATE warpbook_base)
  target_include_directories(warpbook_${helper} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  set_target_properties(warpbook_${helper} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPBOOK_LIB}")
  target_link_options(warpbook_${helper} PRIVATE -static-libstdc++ -static-libgcc)
  install(TARGETS warpbook_${helper} RUNTIME DESTINATION lib/warpbook)
  add_dependencies(product warpbook_${helper})
endforeach()
target_sources(warpbook_compiler PRIVATE confinement.cpp)
