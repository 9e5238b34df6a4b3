// Words for the reader, kept free of any language until they are shown.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace warpbook::report {

// A key into the strings of assets/strings or of a lesson, with the values for its {0}, {1}, ...
// With no key it is literal text, which is never looked up or treated as a pattern.
struct Phrase {
  std::string key;
  std::vector<std::string> arguments;

  [[nodiscard]] bool empty() const { return key.empty() && arguments.empty(); }
  bool operator==(const Phrase&) const = default;
};

inline Phrase literal(std::string text) {
  if (text.empty()) return {};
  Phrase phrase;
  phrase.arguments.push_back(std::move(text));
  return phrase;
}

// Only {0} to {9} and {s} mean anything, so that a string can quote C++ braces. {s} is an English
// plural's ending, which is left out after a value of 1.
std::string fill(std::string_view pattern, const std::vector<std::string>& arguments);

}  // namespace warpbook::report
