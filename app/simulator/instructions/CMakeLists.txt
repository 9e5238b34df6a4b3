simulator_core_part(simulator_instructions
  SOURCES access.cpp atomic.cpp bad_access.cpp bits.cpp builtins.cpp collective.cpp compare.cpp
    control.cpp convert.cpp device_runtime.cpp float_modifiers.cpp floating.cpp format.cpp half.cpp
    instructions.cpp integer.cpp matrices.cpp memory.cpp memory_ahead.cpp memory_barriers.cpp
    memory_rows.cpp move.cpp sampling.cpp tensor_arithmetic.cpp textures.cpp video.cpp
  PUBLIC simulator_machine
  PRIVATE warpbook_base)
# GCC limits its inlining by the size of a file, and the handlers are tuned to files of this size.
set_target_properties(simulator_instructions PROPERTIES UNITY_BUILD OFF)
