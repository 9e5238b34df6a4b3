# Graphs: building, updating and launching them.
simulator_api_part(simulator_api_graphs
  SOURCES graph_launch.cpp graphs.cpp
  PUBLIC simulator_api_state
  PRIVATE simulator_api_memory simulator_api_streams)
