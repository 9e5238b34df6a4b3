#include "simulator/instructions/format.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdio>

namespace warpbook::simulator {
namespace {

constexpr int kWidest = 4096;

struct Conversion {
  std::string flags;
  int width = 0;
  int precision = -1;
  std::string_view size;
};

std::string_view takeAny(std::string_view& rest, std::string_view characters) {
  const std::string_view taken = rest.substr(0, rest.find_first_not_of(characters));
  rest.remove_prefix(taken.size());
  return taken;
}

int takeNumber(std::string_view& rest, const NextValue& nextValue) {
  int number = 0;
  if (rest.starts_with('*')) {
    rest.remove_prefix(1);
    number = static_cast<int>(nextValue(4));
  } else {
    const std::string_view digits = takeAny(rest, "0123456789");
    std::from_chars(digits.begin(), digits.end(), number);
  }
  return std::clamp(number, -kWidest, kWidest);
}

template <class Value>
std::string printed(const Conversion& conversion, const std::string& ending, Value value) {
  const std::string pattern = "%" + conversion.flags + "*.*" + ending;
  const auto write = [&](char* to, std::size_t room) {
    return std::snprintf(to, room, pattern.c_str(), conversion.width, conversion.precision, value);
  };
  std::string text(std::max(write(nullptr, 0), 0), '\0');
  write(text.data(), text.size() + 1);
  return text;
}

std::string converted(const Conversion& conversion, char letter, const NextValue& nextValue,
                      const TextAt& textAt) {
  const std::string ending(1, letter);
  if (letter == 'c') return printed(conversion, ending, static_cast<int>(nextValue(4)));
  if (letter == 'p') return printed(conversion, ending, reinterpret_cast<void*>(nextValue(8)));
  if (letter == 's') {
    const std::uint64_t address = nextValue(8);
    const std::size_t most = conversion.precision < 0 ? SIZE_MAX : conversion.precision;
    return printed(conversion, ending, address != 0 ? textAt(address, most).c_str() : "(null)");
  }
  if (std::string_view("diouxX").find(letter) == std::string_view::npos) {
    return printed(conversion, ending, std::bit_cast<double>(nextValue(8)));
  }
  if (conversion.size.empty() || conversion.size == "h" || conversion.size == "hh") {
    return printed(conversion, std::string(conversion.size) + ending,
                   static_cast<int>(nextValue(4)));
  }
  return printed(conversion, "l" + ending, nextValue(8));
}

// Leaves `rest` at the letter that ends the conversion.
Conversion takeConversion(std::string_view& rest, const NextValue& nextValue) {
  Conversion conversion{std::string(takeAny(rest, "-+ #0"))};
  conversion.width = takeNumber(rest, nextValue);
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    conversion.precision = takeNumber(rest, nextValue);
  }
  conversion.size = takeAny(rest, "hl");
  return conversion;
}

bool startsWithLetter(std::string_view rest) {
  return rest.find_first_of("cdiouxXpeEfFgGaAs") == 0;
}

}  // namespace

std::string formatted(std::string_view pattern, const NextValue& nextValue, const TextAt& textAt) {
  std::string text;
  for (std::size_t start = pattern.find('%'); start != pattern.npos; start = pattern.find('%')) {
    text += pattern.substr(0, start);
    std::string_view rest = pattern.substr(start + 1);
    const Conversion conversion = takeConversion(rest, nextValue);
    if (rest.starts_with('%')) {
      text += '%';
    } else if (startsWithLetter(rest)) {
      text += converted(conversion, rest.front(), nextValue, textAt);
    } else {
      text += '%';
      pattern.remove_prefix(start + 1);
      continue;
    }
    pattern = rest.substr(1);
  }
  return text.append(pattern);
}

std::vector<Wanted> valuesWantedBy(std::string_view pattern) {
  std::vector<Wanted> wanted;
  const NextValue note = [&](std::uint32_t bytes) {
    wanted.push_back({"*", bytes});
    return 0;
  };
  for (std::size_t start = pattern.find('%'); start != pattern.npos; start = pattern.find('%')) {
    pattern.remove_prefix(start);
    std::string_view rest = pattern.substr(1);
    const Conversion conversion = takeConversion(rest, note);
    // C knows these sizes, and CUDA does not. Anything else after a % is only text.
    const bool isForeign = !takeAny(rest, "zjtL").empty() || rest.starts_with('n');
    const bool isConversion = startsWithLetter(rest) || rest.starts_with('n');
    const std::size_t length = pattern.size() - rest.size() + (rest.empty() ? 0 : 1);
    if (isConversion && isForeign) {
      wanted.push_back({std::string(pattern.substr(0, length))});
    } else if (isConversion) {
      converted(conversion, rest.front(), note, {});
      wanted.back().spelling = pattern.substr(0, length);
      wanted.back().isFloat = rest.find_first_of("eEfFgGaA") == 0;
    }
    pattern.remove_prefix(length);
  }
  return wanted;
}

}  // namespace warpbook::simulator
