// Words for the reader, kept free of any language until they are shown.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "report/source_line.hpp"

namespace warpbook::report {

// A key into the strings of assets/strings or of a lesson, with the values for its {0}, {1}, ...
// With no key it is literal text, which is never looked up or treated as a pattern.
struct Phrase {
  // An argument that stands for a place in host code, such as the call that allocated an array.
  // Its text is the call's name, until the runner makes it "dIn (sum.cu:19)".
  struct Place {
    std::size_t argument = 0;
    SourceLine where;

    bool operator==(const Place&) const = default;
  };
  std::string key;
  std::vector<std::string> arguments;
  std::vector<Place> places{};

  [[nodiscard]] bool empty() const { return key.empty() && arguments.empty(); }
  bool operator==(const Phrase&) const = default;
};

inline Phrase literal(std::string text) {
  if (text.empty()) return {};
  Phrase phrase;
  phrase.arguments.push_back(std::move(text));
  return phrase;
}

// One argument of a phrase, for code in which it may be either.
using TextOrSite = std::variant<std::string, HostSite>;

Phrase phraseOf(std::string key, const std::vector<TextOrSite>& arguments);
void addArgument(Phrase& phrase, const TextOrSite& argument);
TextOrSite argumentOf(const Phrase& phrase, std::size_t index);

// Only {0} to {9} and {s} mean anything, so that a string can quote C++ braces. {s} is an English
// plural's ending, which is left out after a value of 1.
std::string fill(std::string_view pattern, const std::vector<std::string>& arguments);

}  // namespace warpbook::report
