warpbook_guest_library(warpbook_tap driver.cpp functions.cpp handles.cpp kernels.cpp memory.cpp
  nvrtc.cpp occupancy.cpp recorder.cpp runtime.cpp)
target_link_libraries(warpbook_tap PRIVATE warpbook_base warpbook_report)

warpbook_guest_library(warpbook_witness witness.cpp)
target_link_libraries(warpbook_witness PRIVATE warpbook_base warpbook_report)
