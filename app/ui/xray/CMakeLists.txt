target_sources(warpbook_ui PRIVATE
  arrays_view.cpp code_view.cpp cost_view.cpp flow_view.cpp heading_view.cpp inspector_view.cpp
  looks.cpp moment_view.cpp tape.cpp transport_view.cpp warps_view.cpp xray.cpp xray_keys.cpp
  xray_view.cpp)
target_link_libraries(warpbook_ui PUBLIC warpbook_xray)
