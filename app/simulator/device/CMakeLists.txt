# The simulated card apart from any code: its profile, its speed, its memory and its L2 cache.
simulator_core_part(simulator_device
  SOURCES allocation.cpp device_memory.cpp l2_cache.cpp memory_digest.cpp profile.cpp time_model.cpp
  PUBLIC simulator_types
  PRIVATE simulator_platform warpbook_profiles)
