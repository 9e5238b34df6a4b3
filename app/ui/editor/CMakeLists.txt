warpbook_library(warpbook_ui_editor
  SOURCES code_editor.cpp diff_pane.cpp keyboard.cpp sheet.cpp
  PUBLIC warpbook_editing warpbook_ui_draw
  PRIVATE warpbook_base warpbook_text)
