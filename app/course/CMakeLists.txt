find_package(tomlplusplus REQUIRED)
find_library(CMARK_GFM cmark-gfm REQUIRED)

add_library(warpbook_course STATIC
  buffers.cpp check_sizes.cpp course.cpp exercise.cpp progress.cpp questions.cpp recording.cpp
  lesson.cpp manifest.cpp markdown.cpp parameters.cpp program_summary.cpp strings.cpp summary.cpp
  ascent.cpp ascent_figures.cpp diff.cpp edits.cpp manifest_parts.cpp pack.cpp toml_file.cpp
  edit_file.cpp rewriting.cpp)
target_link_libraries(warpbook_course
  PUBLIC warpbook_text warpbook_report
  PRIVATE tomlplusplus::tomlplusplus "${CMARK_GFM}")
