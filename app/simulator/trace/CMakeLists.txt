target_sources(warpbook_machine PRIVATE
  memory_log.cpp
  traced_run.cpp
  tracer.cpp
  variable_log.cpp
  widening.cpp)
