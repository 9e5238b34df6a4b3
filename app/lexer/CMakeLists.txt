warpbook_library(warpbook_lexer
  SOURCES expressions.cpp includes.cpp lexer.cpp)
