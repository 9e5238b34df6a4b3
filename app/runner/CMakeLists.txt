find_package(Iconv REQUIRED)

add_library(warpbook_runner STATIC
  detached.cpp
  background_runner.cpp build_advice.cpp builder.cpp cache_entry.cpp call_sites.cpp
  compiler_flags.cpp devices.cpp diagnosis.cpp following.cpp guest.cpp lesson_process.cpp
  old_calls.cpp process.cpp program_builder.cpp program_events.cpp program_runner.cpp runner.cpp
  source_text.cpp source_tree.cpp toolchain.cpp)
target_link_libraries(warpbook_runner
  PUBLIC warpbook_base warpbook_report Threads::Threads
  PRIVATE Iconv::Iconv)
set_source_files_properties(toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "WARPBOOK_NVCC=\"${CUDAToolkit_NVCC_EXECUTABLE}\";WARPBOOK_CUDA_MAJOR=${CUDAToolkit_VERSION_MAJOR}")

# Asks the driver about its devices, so that the application itself never loads it.
add_executable(warpbook_probe probe.cpp)
target_link_libraries(warpbook_probe PRIVATE warpbook_base)
target_include_directories(warpbook_probe SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
set_target_properties(warpbook_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPBOOK_LIB}")
target_link_options(warpbook_probe PRIVATE -static-libstdc++ -static-libgcc)
install(TARGETS warpbook_probe RUNTIME DESTINATION lib/warpbook)
add_dependencies(product warpbook_probe)
