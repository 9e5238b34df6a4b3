target_sources(warpbook_machine PRIVATE
  catalogue.cpp
  debug_entries.cpp
  debug_info.cpp
  debug_section.cpp
  decode.cpp
  decoder.cpp
  expression.cpp
  fat_binary.cpp
  layout.cpp
  lexer.cpp
  link.cpp
  parser.cpp
  source_types.cpp
  switch_tables.cpp
  symbols.cpp
  types.cpp
  watches.cpp)
