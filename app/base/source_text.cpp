#include "base/source_text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <optional>

#include "base/problem.hpp"

namespace warpbook {
namespace {

// Nothing unless all the bytes are text in that encoding.
std::optional<std::string> toUtf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(text) : std::nullopt;
}

std::optional<std::string> decode(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE")) return toUtf8(bytes.substr(2), "UTF-16LE");
  if (bytes.starts_with("\xFE\xFF")) return toUtf8(bytes.substr(2), "UTF-16BE");
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  for (const char* encoding : {"UTF-8", "GB18030", "ISO-8859-1"}) {
    if (auto text = toUtf8(bytes, encoding)) return text;
  }
  return std::nullopt;
}

}  // namespace

std::string readSource(const Path& file) {
  const std::optional<std::string> text = decode(readBytes(file));
  if (!text || text->find('\0') != std::string::npos) throw Problem("program.not_text", {file});
  return replaced(replaced(*text, "\r\n", "\n"), "\r", "\n");
}

std::string decodeName(const std::string& name) { return decode(name).value_or(name); }

std::string endingOf(const Path& file) {
  std::string ending = file.extension();
  std::ranges::transform(ending, ending.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return ending;
}

bool isSourceName(const Path& file) {
  constexpr auto kEndings = std::to_array<std::string_view>({".cu", ".cpp", ".cc", ".cxx", ".c"});
  return std::ranges::count(kEndings, endingOf(file)) > 0;
}

}  // namespace warpbook
