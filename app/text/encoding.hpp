// Text encodings: converting with iconv, and the encoding that is assumed for files that name none.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook {

inline constexpr const char* kUtf8 = "UTF-8";

// U+FFFD, which stands for bytes that are no character.
inline constexpr std::string_view kUndecodable = "\xEF\xBF\xBD";

bool isKnownEncoding(const std::string& name);

// Each of these throws Problem for an encoding that is not known.
std::string decodeText(std::string_view bytes, const std::string& encoding);
// Nothing if the encoding lacks one of the characters, or the text is not UTF-8.
std::optional<std::string> encodeText(std::string_view text, const std::string& encoding);

struct EncodedCharacter {
  std::string text;
  std::string_view bytes;
};
std::vector<EncodedCharacter> decodeCharacters(std::string_view bytes, const std::string& encoding);

// What the user has said about files that are not UTF-8. It holds for the whole program.
struct EncodingSetting {
  std::string chosen;    // empty follows the language
  std::string language;  // such as "zh"

  // The chosen one, or else GB18030 for Chinese and Windows-1252 for any other language.
  [[nodiscard]] std::string encoding() const;
  bool operator==(const EncodingSetting&) const = default;
};

EncodingSetting encodingSetting();
void setEncodingSetting(EncodingSetting setting);

}  // namespace warpbook
