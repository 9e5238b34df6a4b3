#include "text/source_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <mutex>
#include <utility>

#include "base/problem.hpp"
#include "text/encoding.hpp"

namespace warpbook {
namespace {

using namespace std::string_view_literals;

// UTF-32's comes first, since it begins with UTF-16's.
constexpr auto kByteOrderMarks =
    std::to_array<std::pair<std::string_view, const char*>>({{"\xEF\xBB\xBF"sv, kUtf8},
                                                             {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                             {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                             {"\xFF\xFE"sv, "UTF-16LE"},
                                                             {"\xFE\xFF"sv, "UTF-16BE"}});

// Text has no zero byte in UTF-8. Without that rule, UTF-16 would often pass for it.
bool isUtf8Text(std::string_view bytes) {
  return bytes.find('\0') == std::string_view::npos && encodeText(bytes, kUtf8).has_value();
}

std::string nameInUtf8(const std::string& name) {
  return isUtf8Text(name) ? name : decodeText(name, encodingSetting().encoding());
}

std::mutex assumedNamesMutex;
std::vector<std::string> assumedNames;

void noteReading(const std::string& name, bool isAssumed) {
  const std::scoped_lock lock(assumedNamesMutex);
  if (!isAssumed) {
    std::erase(assumedNames, name);
  } else if (std::ranges::count(assumedNames, name) == 0) {
    assumedNames.push_back(name);
  }
}

}  // namespace

std::optional<SavedText> SavedText::of(std::string bytes) {
  return of(std::move(bytes), encodingSetting().encoding());
}

std::optional<SavedText> SavedText::of(std::string bytes, const std::string& assumedEncoding) {
  SavedText saved{std::move(bytes)};
  const auto mark = std::ranges::find_if(
      kByteOrderMarks, [&](const auto& each) { return saved.bytes.starts_with(each.first); });
  if (mark != kByteOrderMarks.end()) {
    saved.markSize = mark->first.size();
    saved.encoding = mark->second;
  } else if (!isUtf8Text(saved.bytes)) {
    saved.encoding = assumedEncoding;
    saved.isAssumed = true;
  }
  const std::string text =
      decodeText(std::string_view(saved.bytes).substr(saved.markSize), saved.encoding);
  if (text.find('\0') != std::string::npos) return std::nullopt;
  saved.text = replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
  return saved;
}

SavedText readSavedText(const Path& file) {
  std::optional<SavedText> saved = SavedText::of(readBytes(file));
  if (!saved) throw Problem("encoding.not_text", {file});
  noteReading(file.lexically_normal(), saved->isAssumed);
  return std::move(*saved);
}

std::string readSource(const Path& file) { return readSavedText(file).text; }

std::string decodeName(const std::string& name) {
  if (!isUtf8Text(name)) noteReading(name, true);
  return nameInUtf8(name);
}

std::vector<std::string> readInAssumedEncoding() {
  const std::scoped_lock lock(assumedNamesMutex);
  return assumedNames;
}

report::Phrase encodingNote(const std::vector<std::string>& names, const std::string& cure) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> shown;
  for (std::size_t index = 0; index < std::min(names.size(), kMostNamed); ++index) {
    Path path;
    for (const Path& part : Path(names[index])) {
      path /= nameInUtf8(part);
    }
    shown.push_back("`" + path.string() + "`");
  }
  if (names.size() > kMostNamed) shown.emplace_back("…");
  return {"encoding." + cure + (names.size() == 1 ? ".one" : ".several"),
          {join(shown, ", "), encodingSetting().encoding(), std::to_string(names.size())}};
}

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
