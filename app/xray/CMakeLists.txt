warpbook_library(warpbook_xray
  SOURCES cells.cpp costs.cpp listing.cpp moments.cpp replay.cpp session.cpp tapes.cpp variables.cpp
  PUBLIC warpbook_report warpbook_runner
  PRIVATE warpbook_base)
