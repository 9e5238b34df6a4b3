// The editor with no window. In a text, | is the caret and ^ the other end of the selection.
#pragma once

#include "base/files.hpp"
#include "editing/commands.hpp"
#include "text/unicode.hpp"

namespace warpbook::editing {

inline TextBuffer bufferOf(const std::string& marked) {
  const auto placeOf = [&](const char* mark, const char* other) {
    const std::string text = replaced(marked, other, "");
    return TextBuffer(text.substr(0, text.find(mark))).end();
  };
  TextBuffer buffer(replaced(replaced(marked, "|", ""), "^", ""));
  const Position caret = placeOf("|", "^");
  buffer.select(marked.find('^') != std::string::npos ? placeOf("^", "|") : caret, caret);
  return buffer;
}

inline std::string shown(const TextBuffer& buffer) {
  const Selection& selection = buffer.selection();
  const std::string inner = buffer.between(selection.start(), selection.end());
  std::string middle = selection.caret < selection.anchor ? "|" + inner + "^" : "^" + inner + "|";
  if (selection.empty()) middle = "|";
  return buffer.between({}, selection.start()) + middle +
         buffer.between(selection.end(), buffer.end());
}

inline void type(TextBuffer& buffer, std::string_view text) {
  for (; !text.empty(); text.remove_prefix(firstCharacterSize(text))) {
    if (text[0] == '\n') {
      breakLine(buffer);
    } else {
      typeCharacter(buffer, text.substr(0, firstCharacterSize(text)));
    }
  }
}

template <class Command, class... Arguments>
std::string after(const std::string& marked, Command command, const Arguments&... arguments) {
  TextBuffer buffer = bufferOf(marked);
  command(buffer, arguments...);
  return shown(buffer);
}

}  // namespace warpbook::editing
