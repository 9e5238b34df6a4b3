#include "text/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <mutex>

#include "base/problem.hpp"

namespace warpbook {
namespace {

constexpr std::size_t kLongestCharacter = 4;  // in bytes, in any encoding

class Iconv {
 public:
  Iconv(const std::string& from, const std::string& to)
      : handle_(iconv_open(to.c_str(), from.c_str())) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1)
      throw Problem("encoding.unknown", {from == kUtf8 ? to : from});
    if (from.starts_with("UTF-16")) unit_ = 2;
    if (from.starts_with("UTF-32")) unit_ = 4;
  }
  ~Iconv() { iconv_close(handle_); }
  Iconv(const Iconv&) = delete;
  Iconv& operator=(const Iconv&) = delete;

  // Converts as far as it can, and takes that much off `input`.
  std::string convert(std::string_view& input) {
    std::string output(kLongestCharacter * (input.size() + 1), '\0');
    char* from = const_cast<char*>(input.data());  // iconv only reads it
    char* to = output.data();
    std::size_t unread = input.size();
    std::size_t room = output.size();
    if (unread > 0) iconv(handle_, &from, &unread, &to, &room);
    iconv(handle_, nullptr, nullptr, &to, &room);
    input.remove_prefix(input.size() - unread);
    output.resize(output.size() - room);
    return output;
  }

  // The first character, or else the first bytes that are none.
  EncodedCharacter firstOf(std::string_view input) {
    for (std::size_t size = unit_; size <= std::min(kLongestCharacter, input.size()); ++size) {
      std::string_view rest = input.substr(0, size);
      std::string text = convert(rest);
      if (rest.empty()) return {std::move(text), input.substr(0, size)};
    }
    return {std::string(kUndecodable), input.substr(0, unit_)};
  }

 private:
  iconv_t handle_;
  std::size_t unit_ = 1;
};

std::mutex encodingSettingMutex;
EncodingSetting currentEncodingSetting;

}  // namespace

bool isKnownEncoding(const std::string& name) {
  // To iconv, no name means the locale's encoding, and a slash begins an option.
  if (name.empty() || name.find('/') != std::string::npos) return false;
  try {
    const Iconv opened(name, kUtf8);
    return true;
  } catch (const Problem&) {
    return false;
  }
}

std::string decodeText(std::string_view bytes, const std::string& encoding) {
  // In parts, so that a file with many bad bytes does not make room for its whole rest at each.
  constexpr std::size_t kPart = 256;
  Iconv converter(encoding, kUtf8);
  std::string text;
  while (!bytes.empty()) {
    std::string_view part = bytes.substr(0, kPart);
    text += converter.convert(part);
    const auto taken = static_cast<std::size_t>(part.data() - bytes.data());
    if (taken == 0) text += kUndecodable;
    bytes.remove_prefix(taken > 0 ? taken : converter.firstOf(bytes).bytes.size());
  }
  return text;
}

std::optional<std::string> encodeText(std::string_view text, const std::string& encoding) {
  std::string bytes = Iconv(kUtf8, encoding).convert(text);
  return text.empty() ? std::optional(std::move(bytes)) : std::nullopt;
}

std::vector<EncodedCharacter> decodeCharacters(std::string_view bytes,
                                               const std::string& encoding) {
  Iconv converter(encoding, kUtf8);
  std::vector<EncodedCharacter> all;
  for (; !bytes.empty(); bytes.remove_prefix(all.back().bytes.size())) {
    all.push_back(converter.firstOf(bytes));
  }
  return all;
}

std::string EncodingSetting::encoding() const {
  if (!chosen.empty()) return chosen;
  return language == "zh" ? "GB18030" : "Windows-1252";
}

EncodingSetting encodingSetting() {
  const std::scoped_lock lock(encodingSettingMutex);
  return currentEncodingSetting;
}

void setEncodingSetting(EncodingSetting setting) {
  const std::scoped_lock lock(encodingSettingMutex);
  currentEncodingSetting = std::move(setting);
}

}  // namespace warpbook
