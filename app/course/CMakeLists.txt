find_library(CMARK_GFM cmark-gfm REQUIRED)
find_library(CMARK_GFM_EXTENSIONS cmark-gfm-extensions REQUIRED)
find_package(PNG REQUIRED)

warpbook_library(warpbook_course
  SOURCES buffers.cpp check_sizes.cpp course.cpp diagram.cpp exercise.cpp exercise_parts.cpp
    formula.cpp glossary.cpp
    lesson.cpp manifest.cpp manifest_parts.cpp manifest_steps.cpp markdown.cpp pack.cpp
    parameters.cpp png_image.cpp prose.cpp questions.cpp recording.cpp
  PUBLIC warpbook_base warpbook_report warpbook_text warpbook_wording
  PRIVATE warpbook_lexer "${CMARK_GFM_EXTENSIONS}" "${CMARK_GFM}" PNG::PNG)
