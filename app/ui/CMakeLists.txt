find_package(glad REQUIRED)
find_package(glfw3 REQUIRED)
find_package(imgui REQUIRED)  # before implot, which needs its target
find_package(implot REQUIRED)
find_package(PNG REQUIRED)
find_library(WAYLAND_CLIENT wayland-client REQUIRED)  # it comes with GLFW

set(CMAKE_UNITY_BUILD OFF)
warpbook_library(warpbook_ui SOURCES
  draw/fonts.cpp draw/slider.cpp draw/syntax.cpp draw/table.cpp draw/text.cpp draw/theme.cpp
  draw/code_pane.cpp draw/field.cpp draw/widgets.cpp
  editor/code_editor.cpp editor/commands.cpp editor/desk.cpp editor/diff_pane.cpp
  editor/document.cpp editor/keyboard.cpp editor/outside_editor.cpp editor/sheet.cpp
  editor/text_buffer.cpp editor/tokens.cpp platform/file_watch.cpp
  figures/cells.cpp figures/picture.cpp figures/series.cpp figures/spans.cpp figures/written.cpp
  figures/bars.cpp figures/images.cpp figures/scatter.cpp
  platform/screenshot.cpp platform/surface.cpp platform/textures.cpp platform/trace.cpp
  platform/title_bar.cpp
  views/controls_view.cpp views/details_view.cpp views/header_view.cpp views/lessons_view.cpp
  views/page_view.cpp views/result_view.cpp views/source_view.cpp views/step_view.cpp
  views/keys_view.cpp views/occupancy_view.cpp views/stepping_view.cpp views/sweep_view.cpp
  views/tools_view.cpp views/outcome.cpp views/findings_view.cpp views/output_view.cpp
  views/picker_view.cpp views/playground_view.cpp views/program_result_view.cpp
  views/editing_view.cpp views/exercise_view.cpp views/marking.cpp views/prose_view.cpp
  views/banner_view.cpp views/encoding_view.cpp views/verdict_view.cpp
  errands.cpp exports.cpp folder_listing.cpp keys.cpp page.cpp page_opening.cpp playground.cpp
  glyphs.cpp pack_watch.cpp window.cpp workbook.cpp workbook_packs.cpp workbook_remote.cpp
  workbook_runs.cpp workbook_xray.cpp)
add_subdirectory(xray)
target_link_libraries(warpbook_ui
  PUBLIC warpbook_course warpbook_exporter warpbook_answer_check warpbook_runner
    warpbook_diagnosis warpbook_ladder warpbook_saved warpbook_sources warpbook_text
  PRIVATE warpbook_lexer glad::glad glfw imgui::imgui implot::implot PNG::PNG ${WAYLAND_CLIENT})
target_compile_definitions(warpbook_ui PRIVATE IMGUI_DEFINE_MATH_OPERATORS GLFW_INCLUDE_NONE)

include("${PROJECT_SOURCE_DIR}/cmake/Fonts.cmake")
