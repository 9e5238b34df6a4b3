warpbook_library(warpbook_ui_xray
  SOURCES arrays_view.cpp code_view.cpp cost_view.cpp exchange_view.cpp flow_view.cpp
    heading_view.cpp inspector_view.cpp lanes.cpp looks.cpp matrix_view.cpp moment_view.cpp
    product_view.cpp tape.cpp transport_view.cpp warps_view.cpp xray_view.cpp
  PUBLIC warpbook_session warpbook_ui_draw warpbook_wording warpbook_xray
  PRIVATE warpbook_base warpbook_report)
