# The simulated card apart from any code: its profile, its time model and its memory.
simulator_core_part(simulator_device
  SOURCES device_memory.cpp profile.cpp time_model.cpp
  PUBLIC simulator_types
  PRIVATE simulator_platform nlohmann_json::nlohmann_json)
