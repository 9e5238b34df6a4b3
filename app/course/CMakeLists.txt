find_library(CMARK_GFM cmark-gfm REQUIRED)

warpbook_library(warpbook_course
  SOURCES buffers.cpp check_sizes.cpp course.cpp exercise.cpp lesson.cpp manifest.cpp
    manifest_parts.cpp markdown.cpp pack.cpp parameters.cpp questions.cpp recording.cpp
  PUBLIC warpbook_base warpbook_report warpbook_text warpbook_wording
  PRIVATE warpbook_lexer "${CMARK_GFM}")
