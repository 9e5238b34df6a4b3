add_library(warpbook_xray STATIC
  cells.cpp costs.cpp listing.cpp moments.cpp replay.cpp session.cpp tapes.cpp variables.cpp)
target_link_libraries(warpbook_xray PUBLIC warpbook_runner)
