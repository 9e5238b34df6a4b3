#include "saved/rewriting.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "base/problem.hpp"
#include "text/diff.hpp"
#include "text/encoding.hpp"
#include "text/unicode.hpp"

namespace warpbook::saved {
namespace {

using Characters = std::vector<EncodedCharacter>;

// Between two matched lines, about so many characters are compared quickly.
constexpr std::ptrdiff_t kLongestGap = 500;

// Each line end is one character, "\n", whatever its bytes are.
Characters savedCharacters(const SavedText& file) {
  Characters all;
  bool afterReturn = false;
  const std::string_view body = std::string_view(file.bytes).substr(file.markSize);
  for (EncodedCharacter& character : decodeCharacters(body, file.encoding)) {
    if (afterReturn && character.text == "\n") {
      const std::string_view first = all.back().bytes;
      all.back().bytes = {first.data(), first.size() + character.bytes.size()};
    } else {
      all.push_back({character.text == "\r" ? "\n" : character.text, character.bytes});
    }
    afterReturn = character.text == "\r";
  }
  return all;
}

// They have no bytes yet.
Characters typedCharacters(std::string_view text) {
  Characters all;
  for (; !text.empty(); text.remove_prefix(all.back().text.size())) {
    all.push_back({std::string(text.substr(0, firstCharacterSize(text))), {}});
  }
  return all;
}

// A text cut into lines or into single characters, for comparing.
struct Cutting {
  std::vector<std::string> texts;
  std::vector<std::span<EncodedCharacter>> parts;

  Cutting(std::span<EncodedCharacter> all, bool intoLines) {
    while (!all.empty()) {
      std::string text;
      std::size_t count = 0;
      do {
        text += all[count++].text;
      } while (intoLines && count < all.size() && !text.ends_with('\n'));
      texts.push_back(std::move(text));
      parts.push_back(all.first(count));
      all = all.subspan(count);
    }
  }
};

// Moves the bytes of each character of `before` that is still in `after` to its place there. Whole
// lines are matched first, and then the characters of the lines between them.
void carryBytesOver(std::span<EncodedCharacter> before, std::span<EncodedCharacter> after,
                    bool byLines = true) {
  const Cutting old(before, byLines);
  const Cutting fresh(after, byLines);
  std::map<std::string_view, int> occurrences;
  for (const std::string& text : old.texts) {
    ++occurrences[text];
  }
  EncodedCharacter* oldGap = before.data();
  EncodedCharacter* freshGap = after.data();
  for (const DiffLine& line : diffLines(old.texts, fresh.texts)) {
    if (!line.isKept()) continue;
    const std::span from = old.parts[line.before - 1];
    const std::span to = fresh.parts[line.after - 1];
    // A blank line, or a lone brace, may have been matched with another like it.
    const bool isDoubtful = byLines && occurrences[old.texts[line.before - 1]] > 1;
    if (isDoubtful && from.data() - oldGap < kLongestGap) continue;
    if (byLines) carryBytesOver({oldGap, from.data()}, {freshGap, to.data()}, false);
    for (std::size_t index = 0; index < std::min(from.size(), to.size()); ++index) {
      std::swap(from[index].bytes, to[index].bytes);
    }
    oldGap = from.data() + from.size();
    freshGap = to.data() + to.size();
  }
  if (byLines) {
    carryBytesOver({oldGap, before.data() + before.size()}, {freshGap, after.data() + after.size()},
                   false);
  }
}

// Undecodable bytes that were cut and pasted keep their values, in their order.
void carryUndecodableOver(Characters& before, Characters& after) {
  auto left = before.begin();
  for (EncodedCharacter& character : after) {
    if (character.text != kUndecodable || !character.bytes.empty()) continue;
    left = std::find_if(left, before.end(), [](const EncodedCharacter& each) {
      return each.text == kUndecodable && !each.bytes.empty();
    });
    if (left != before.end()) std::swap(left->bytes, character.bytes);
  }
}

std::string encodedOrRefused(const std::string& character, const std::string& encoding) {
  std::optional<std::string> bytes = encodeText(character, encoding);
  if (!bytes) throw Problem("encoding.lacks", {encoding, character});
  return std::move(*bytes);
}

}  // namespace

std::string rewrite(const SavedText& file, const std::string& text) {
  if (text == file.text) return file.bytes;
  if (file.bytes == file.text) return text;

  Characters before = savedCharacters(file);
  Characters after = typedCharacters(text);
  const std::string lineFeed = encodedOrRefused("\n", file.encoding);
  const std::string carriageReturn = encodedOrRefused("\r", file.encoding);
  const auto firstEnd = std::ranges::find(before, "\n", &EncodedCharacter::text);
  std::string_view lineEnd = firstEnd != before.end() ? firstEnd->bytes : lineFeed;
  carryBytesOver(before, after);
  carryUndecodableOver(before, after);

  std::string bytes = file.bytes.substr(0, file.markSize);
  bool afterReturn = false;
  for (const EncodedCharacter& character : after) {
    if (character.text == "\n") {
      // CR and then LF would be read as one line end.
      const bool wouldJoin = afterReturn && character.bytes == lineFeed;
      if (!character.bytes.empty() && !wouldJoin) lineEnd = character.bytes;
      bytes += lineEnd;
    } else if (character.bytes.empty()) {
      bytes += encodedOrRefused(character.text, file.encoding);
    } else {
      bytes += character.bytes;
    }
    afterReturn = character.text == "\n" && lineEnd == carriageReturn;
  }

  // The new bytes may happen to be UTF-8, or to join an undecodable neighbour.
  const std::optional<SavedText> readBack = SavedText::of(bytes, file.encoding);
  if (!readBack || readBack->text != text) throw Problem("encoding.ambiguous", {file.encoding});
  return bytes;
}

SavedText convertedToUtf8(const SavedText& file) {
  return file.isAssumed ? SavedText{decodeText(file.bytes, file.encoding), file.text} : file;
}

}  // namespace warpbook::saved
