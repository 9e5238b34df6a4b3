warpbook_library(warpbook_xray
  SOURCES cells.cpp costs.cpp declared_shapes.cpp divergence.cpp exchanges.cpp listing.cpp
    matrices.cpp moments.cpp products.cpp replay.cpp tapes.cpp variables.cpp
  PUBLIC warpbook_report
  PRIVATE warpbook_base warpbook_lexer)
