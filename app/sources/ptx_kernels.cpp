#include "sources/ptx_kernels.hpp"

#include <cstdlib>

#include "base/demangle.hpp"
#include "base/files.hpp"

namespace warpbook::sources {
namespace {

std::uint32_t numberAt(const std::string& text, std::size_t place) {
  return static_cast<std::uint32_t>(std::strtoul(text.c_str() + place, nullptr, 10));
}

// From ".param .u64 .ptr .align 1 name" or ".param .align 16 .b8 name[32]".
std::uint32_t bytesOf(const std::string& parameter) {
  std::uint32_t bits = 0;
  for (const std::string& word : split(parameter, ' ')) {
    if (bits == 0 && word.size() > 2 && word[0] == '.') bits = numberAt(word, 2);
  }
  const std::size_t bracket = parameter.find('[');
  return bits / 8 * (bracket == parameter.npos ? 1 : numberAt(parameter, bracket + 1));
}

}  // namespace

std::vector<report::Entry> kernelsInPtx(std::string_view bytes) {
  constexpr std::string_view kMark = ".entry ";
  std::vector<report::Entry> entries;
  for (auto at = bytes.find(kMark); at != bytes.npos; at = bytes.find(kMark, at + 1)) {
    const std::size_t start = at + kMark.size();
    const std::size_t open = bytes.find_first_of(std::string_view("( \n\0", 4), start);
    const std::size_t close = bytes.find(')', open);
    if (close == bytes.npos || bytes[open] != '(' || open == start) continue;
    report::Entry entry{std::string(bytes.substr(start, open - start))};
    entry.name = plainName(entry.symbol);
    for (const std::string& parameter : split(bytes.substr(open + 1, close - open - 1), ',')) {
      if (parameter.find(".param") != parameter.npos)
        entry.parameterBytes.push_back(bytesOf(parameter));
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace warpbook::sources
