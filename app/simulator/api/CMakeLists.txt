# A preloaded library's symbols override the program's own, so each exports only what is listed.
function(warpbook_export_only target version patterns)
  file(CONFIGURE OUTPUT ${target}.map CONTENT "${version} { global: ${patterns}; local: *; };\n")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}" LINKER:--no-undefined)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
endfunction()

# The device, and all that the two APIs have in common.
warpbook_loaded_library(warpbook_simulator SOURCES
  allocations.cpp
  assembler.cpp
  attributes.cpp
  call.cpp
  device.cpp
  ending.cpp
  functions.cpp
  host_declarations.cpp
  host_memory.cpp
  host_variables.cpp
  host_watch.cpp
  host_writes.cpp
  launch_conditions.cpp
  launching.cpp
  managed_access.cpp
  messages.cpp
  modules.cpp
  pointer_causes.cpp
  program_image.cpp
  races.cpp
  registry.cpp
  size_checks.cpp
  slack.cpp
  stand_ins.cpp
  status_text.cpp
  streams.cpp
  timeline.cpp
  timers.cpp
  tracing.cpp
  transfer_checks.cpp
  transfers.cpp
  debug_ptx.cpp
  unwritten_causes.cpp)
target_include_directories(warpbook_simulator PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(warpbook_simulator PRIVATE
  warpbook_machine warpbook_base warpbook_report Threads::Threads ${CMAKE_DL_LIBS})
# It lasts to the very end of the process; see ending.cpp.
target_link_options(warpbook_simulator PRIVATE
  LINKER:-z,nodelete LINKER:--wrap=__cxa_atexit LINKER:--wrap=__cxa_thread_atexit)
warpbook_export_only(warpbook_simulator "" "_ZN8warpbook9simulator*; _ZNK8warpbook9simulator*")

# A stand-in has the SONAME of NVIDIA's library, so that once preloaded it is used in its place.
# No file has that name, or it would be found on a real GPU as well.
function(warpbook_stand_in target api soname)
  warpbook_loaded_library(${target} SOURCES ${ARGN} "${CMAKE_CURRENT_BINARY_DIR}/${api}_refused.cpp"
    "${CMAKE_CURRENT_BINARY_DIR}/${api}_per_thread.cpp")
  set_target_properties(${target} PROPERTIES NO_SONAME ON)
  target_link_options(${target} PRIVATE "LINKER:-soname,${soname}")
  target_link_libraries(${target} PRIVATE warpbook_simulator warpbook_base Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

include(ToolkitNames.cmake)
# Each of NVIDIA's other libraries is refused at the call with which a program starts it.
warpbook_list_names(driver cuda.h CUresult "CUDA_SUCCESS|CUDA_ERROR_[A-Z0-9_]+"
  cublasCreate_v2 cublasInit cublasLtCreate cudnnCreate cufftCreate cufftPlan1d cufftPlan2d
  cufftPlan3d cufftPlanMany curandCreateGenerator cusolverDnCreate cusparseCreate)
warpbook_list_names(runtime cuda_runtime_api.h cudaError_t "cudaSuccess|cudaError[A-Za-z0-9]+")

warpbook_stand_in(warpbook_cuda driver libcuda.so.1
  driver/copies.cpp driver/devices.cpp driver/kernels.cpp driver/memory.cpp driver/modules.cpp
  driver/clocks.cpp driver/lesson_runs.cpp driver/streams.cpp driver/system_calls.cpp)
# It declares the C library's functions in its own way, so it must see no header that has them.
set_source_files_properties(driver/system_calls.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
set(system_calls "*read; *read_chk; pread64; readv; recv; *write; pwrite64; writev; send")
set(clocks "clock; clock_gettime; gettimeofday; timespec_get; omp_get_wtime; _ZNSt6chrono*3nowEv")
warpbook_export_only(warpbook_cuda "" "cu*; warpbookSimulat*; ${system_calls}; ${clocks}")

set(runtime_soname libcudart.so.${CUDAToolkit_VERSION_MAJOR})
warpbook_stand_in(warpbook_cudart runtime ${runtime_soname}
  runtime/copies.cpp runtime/devices.cpp runtime/kernels.cpp runtime/memory.cpp runtime/streams.cpp)
warpbook_export_only(warpbook_cudart ${runtime_soname} "cuda*; __cuda*")

warpbook_loaded_library(warpbook_nvrtc SOURCES nvrtc.cpp)
target_link_libraries(warpbook_nvrtc PRIVATE warpbook_simulator warpbook_base Threads::Threads)
warpbook_export_only(warpbook_nvrtc "" "nvrtc*")
