simulator_core_part(simulator_machine
  SOURCES access_causes.cpp barriers.cpp block.cpp block_pool.cpp clock_loop.cpp collectives.cpp
    control_flow.cpp data_flow.cpp fault.cpp frames.cpp heap.cpp launch.cpp loop_watching.cpp
    nominal_clock.cpp program.cpp share.cpp shortcuts.cpp signalling.cpp warp.cpp
  PUBLIC simulator_device simulator_ptx
  PRIVATE simulator_platform warpbook_base)
