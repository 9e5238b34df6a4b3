target_sources(warpbook_machine PRIVATE
  access_causes.cpp
  barriers.cpp
  block.cpp
  clock_loop.cpp
  control_flow.cpp
  crew.cpp
  data_flow.cpp
  device_memory.cpp
  fault.cpp
  frames.cpp
  gathering.cpp
  heap.cpp
  launch.cpp
  profile.cpp
  program.cpp
  time_model.cpp
  warp.cpp)
