warpbook_library(warpbook_ui_platform
  SOURCES screenshot.cpp surface.cpp textures.cpp title_bar.cpp
  PUBLIC warpbook_base warpbook_ui_draw
  PRIVATE glad::glad glfw PNG::PNG ${WAYLAND_CLIENT})
target_compile_definitions(warpbook_ui_platform PRIVATE GLFW_INCLUDE_NONE)
