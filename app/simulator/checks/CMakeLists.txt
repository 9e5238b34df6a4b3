simulator_core_part(simulator_checks
  SOURCES async_copies.cpp bounds.cpp causes.cpp checked_run.cpp convergence.cpp findings.cpp
    footprint.cpp global_shadow.cpp host_waits.cpp inner_bounds.cpp operands.cpp order.cpp
    plain_accesses.cpp quiet_arrays.cpp race_reports.cpp races.cpp rollback.cpp shadow.cpp
    signals.cpp unwritten.cpp unwritten_bits.cpp unwritten_memory.cpp
  PUBLIC simulator_machine
  PRIVATE simulator_counts simulator_instructions simulator_platform warpbook_base)
