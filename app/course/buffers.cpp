#include "course/buffers.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>

#include "base/numbers.hpp"

namespace warpbook::course {
namespace {

constexpr std::uint32_t kPoison = 0xFFFFFFFF;

// From this line to the next semicolon.
std::string statementAt(const Lesson& lesson, const report::SourceLine& where) {
  const auto source = std::ranges::find(lesson.sources, where.file, &Source::path);
  std::string statement;
  if (source == lesson.sources.end() || where.line < 1) return statement;
  for (std::size_t line = where.line - 1;
       line < source->lines.size() && statement.find(';') == std::string::npos; ++line) {
    statement += source->lines[line];
  }
  return statement;
}

// The arguments of the first call whose name holds `name`.
std::vector<std::string> argumentsOf(const std::string& statement, std::string_view name) {
  std::vector<std::string> arguments;
  const std::size_t open = statement.find('(', statement.find(name));
  if (open == std::string::npos) return arguments;
  arguments.emplace_back();
  int depth = 0;
  for (const char character : std::string_view(statement).substr(open + 1)) {
    depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
    if (depth < 0) break;
    if (character == ',' && depth == 0) {
      arguments.emplace_back();
    } else {
      arguments.back() += character;
    }
  }
  return arguments;
}

// The last name in the text: "host.a" of "host.a.data()", and "p" of "(void**)&p" or "p + i".
std::string lastName(std::string text) {
  text.erase(std::min({text.find(".data()"), text.find(".get()"), text.find('+'), text.size()}));
  const auto inName = [](unsigned char character) {
    return std::isalnum(character) != 0 || character == '_' || character == '.';
  };
  const auto last = std::find_if(text.rbegin(), text.rend(), inName);
  return {std::find_if_not(last, text.rend(), inName).base(), last.base()};
}

std::string nameOf(const report::Buffer& buffer, const report::Call& call,
                   const std::string& statement) {
  if (buffer.onDevice && statement.find(call.name) == std::string::npos) {
    return lastName(statement.substr(0, statement.find_first_of("({")));  // a declaration
  }
  const std::vector<std::string> arguments = argumentsOf(statement, call.name);
  const std::size_t which = buffer.id == call.from ? 1 : 0;
  return which < arguments.size() ? lastName(arguments[which]) : "";
}

bool looksLikeFloat(std::uint32_t word) {
  const float size = std::abs(std::bit_cast<float>(word));
  return word == 0 || word == kPoison || (size > 1e-6F && size < 1e9F);
}

}  // namespace

std::vector<std::string> bufferNames(const Lesson& lesson, const std::vector<report::Call>& calls) {
  std::vector<std::string> names;
  for (const report::Call& call : calls) {
    for (const report::Buffer& buffer : call.buffers) {
      if (buffer.id == std::ssize(names))
        names.push_back(nameOf(buffer, call, statementAt(lesson, call.where)));
    }
  }
  return names;
}

std::vector<std::string> valuesOf(const report::Buffer& buffer) {
  const bool floats = std::ranges::all_of(buffer.firstWords, looksLikeFloat);
  std::vector<std::string> values(buffer.firstWords.size());
  std::ranges::transform(buffer.firstWords, values.begin(), [&](std::uint32_t word) -> std::string {
    if (!floats)
      return std::to_string(word >= 0xFFF00000 ? std::int64_t{std::bit_cast<std::int32_t>(word)}
                                               : word);
    const auto value = std::bit_cast<float>(word);
    if (word == kPoison) return "NaN";
    return value == std::round(value) ? grouped(std::llround(value)) : significant(value, 3);
  });
  return values;
}

}  // namespace warpbook::course
