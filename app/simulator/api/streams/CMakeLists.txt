# Streams, events and host functions.
simulator_api_part(simulator_api_streams
  SOURCES capture.cpp streams.cpp
  PUBLIC simulator_api_state
  PRIVATE simulator_api_checks simulator_api_host_access simulator_api_speed Threads::Threads)
