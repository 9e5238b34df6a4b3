warpbook_library(warpbook_editing
  SOURCES closing_brackets.cpp commands.cpp completion.cpp document.cpp file_watch.cpp finding.cpp
    open_documents.cpp text_buffer.cpp tokens.cpp
  PUBLIC warpbook_base warpbook_report warpbook_saved warpbook_text Threads::Threads
  PRIVATE warpbook_lexer)
