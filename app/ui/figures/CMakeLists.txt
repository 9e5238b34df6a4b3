warpbook_library(warpbook_ui_figures
  SOURCES bars.cpp cells.cpp images.cpp picture.cpp scatter.cpp series.cpp spans.cpp written.cpp
  PUBLIC warpbook_report warpbook_ui_draw warpbook_wording implot::implot
  PRIVATE warpbook_base warpbook_ui_platform)
