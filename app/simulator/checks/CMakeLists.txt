target_sources(warpbook_machine PRIVATE
  bounds.cpp
  causes.cpp
  checked_run.cpp
  convergence.cpp
  findings.cpp
  footprint.cpp
  order.cpp
  plain_visits.cpp
  race_reports.cpp
  races.cpp
  rollback.cpp
  taint.cpp
  unwritten.cpp
  unwritten_memory.cpp)
