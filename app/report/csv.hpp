// Text as a field of a CSV file.
#pragma once

#include <string>
#include <string_view>

namespace warpbook::report {

// An apostrophe keeps a spreadsheet from taking it for a formula. The quotes around a semicolon are
// for those that split fields there.
inline std::string textField(std::string text) {
  const std::size_t first = text.find_first_not_of(' ');
  if (first != std::string::npos &&
      std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos)
    text.insert(0, "'");
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char character : text) {
    quoted.append(character == '"' ? 2 : 1, character);
  }
  return quoted + "\"";
}

}  // namespace warpbook::report
