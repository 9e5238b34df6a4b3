// The headers that a source names. Conditions are not looked at, so one may never be used; and one
// that a macro names is not found. After a build, the compiler's own list is the exact one.
#pragma once

#include <string_view>
#include <vector>

namespace warpbook::lexer {

struct Include {
  std::string_view name;  // a part of the source, without quotes or angle brackets
  bool isQuoted = false;  // so it is first sought beside the source
};

std::vector<Include> includesIn(std::string_view source);

// Those that __has_include asks about.
std::vector<Include> headersAskedAboutIn(std::string_view source);

}  // namespace warpbook::lexer
