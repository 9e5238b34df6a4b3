#include "report/phrase.hpp"

namespace warpbook::report {

Phrase phraseOf(std::string key, const std::vector<TextOrSite>& arguments) {
  Phrase phrase;
  phrase.key = std::move(key);
  for (const TextOrSite& argument : arguments) {
    addArgument(phrase, argument);
  }
  return phrase;
}

void addArgument(Phrase& phrase, const TextOrSite& argument) {
  const auto* site = std::get_if<HostSite>(&argument);
  if (site != nullptr) phrase.places.push_back({phrase.arguments.size(), lineAt(*site)});
  phrase.arguments.push_back(site != nullptr ? site->call : std::get<std::string>(argument));
}

TextOrSite argumentOf(const Phrase& phrase, std::size_t index) {
  for (const auto& [argument, where] : phrase.places) {
    if (argument == index && !where.hostSite.empty()) return where.hostSite;
  }
  return phrase.arguments.at(index);
}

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
