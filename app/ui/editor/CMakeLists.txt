warpbook_library(warpbook_ui_editor
  SOURCES code_editor.cpp completion_list.cpp context_menu.cpp diff_pane.cpp find_bar.cpp
    keyboard.cpp sheet.cpp
  PUBLIC warpbook_editing warpbook_ui_draw warpbook_wording
  PRIVATE warpbook_base warpbook_text)
