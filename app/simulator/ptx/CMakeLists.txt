simulator_core_part(simulator_ptx
  SOURCES catalogue.cpp debug_info.cpp decode.cpp decoder.cpp expression.cpp fragments.cpp
    kernel.cpp layout.cpp lexer.cpp link.cpp matrix_moves.cpp parser.cpp source_types.cpp
    switch_tables.cpp symbols.cpp types.cpp watches.cpp
  PUBLIC simulator_dwarf simulator_types
  PRIVATE warpbook_base)
