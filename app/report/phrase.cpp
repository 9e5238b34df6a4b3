#include "report/phrase.hpp"

namespace warpbook::report {

std::string fill(std::string_view pattern, const std::vector<std::string>& arguments) {
  std::string text;
  bool isOne = false;
  while (!pattern.empty()) {
    const char mark =
        pattern.size() >= 3 && pattern[0] == '{' && pattern[2] == '}' ? pattern[1] : ' ';
    const bool isValue = mark >= '0' && mark <= '9' && mark - '0' < std::ssize(arguments);
    if (isValue) {
      text += arguments[mark - '0'];
      isOne = arguments[mark - '0'] == "1";
    } else if (mark != 's') {
      text += pattern[0];
    } else if (!isOne) {
      text += 's';
    }
    pattern.remove_prefix(isValue || mark == 's' ? 3 : 1);
  }
  return text;
}

}  // namespace warpbook::report
