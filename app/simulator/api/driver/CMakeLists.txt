simulator_cuda_library(warpbook_cuda driver libcuda.so.1
  SOURCES clocks.cpp copies.cpp cublas.cpp curand.cpp deadlines.cpp devices.cpp kernels.cpp
    lesson_runs.cpp memory.cpp modules.cpp streams.cpp system_calls.cpp textures.cpp
  PRIVATE warpbook_simulator simulator_api_fat_binary ${CMAKE_DL_LIBS})
# They declare the C library's functions in their own way, so they must see no header that has them.
set_source_files_properties(clocks.cpp deadlines.cpp system_calls.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
set(system_calls "*read; *read_chk; *_unlocked; pread64; readv; recv; recvfrom; *write; pwrite64;
  writev; send; sendto; getrandom")
set(clocks "clock; clock_gettime; gettimeofday; time; timespec_get; omp_get_wtime;
  _ZNSt6chrono*3nowEv")
set(deadlines "pthread_*; sem_*; mtx_timedlock; cnd_timedwait; clock_nanosleep; timerfd_settime;
  syscall")
warpbook_export_only(warpbook_cuda ""
  "cu*; warpbookSimulat*; ${system_calls}; ${clocks}; ${deadlines}")
