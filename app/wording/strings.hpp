// Strings by key, in one language, with English behind it.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "report/phrase.hpp"

namespace warpbook::wording {

inline constexpr std::string_view kEnglish = "en";
inline constexpr std::array<std::string_view, 2> kLanguages = {kEnglish, "zh"};

// By LC_ALL, LC_MESSAGES or LANG, as programs usually choose; English unless that is Chinese.
std::string languageOfLocale();

// By language, and never none. English stands in for one that is missing, and any for English.
using Titles = std::map<std::string, std::string, std::less<>>;
const std::string& titleIn(const Titles& titles, std::string_view language);

// Of the files such as FOLDER/en.md and FOLDER/zh.md, those that exist: the language's first, then
// those that stand in for it. If none does, the English one.
std::vector<Path> filesByLanguage(const Path& folder, std::string_view language,
                                  std::string_view ending);

class Strings {
 public:
  // Every file of assets/strings/en, overlaid by those of the language. Throws Problem.
  static Strings ofApplication(const Path& assets, std::string_view language);

  // Adds a TOML file's strings; nested tables make dotted keys. Throws Problem.
  void add(const Path& file);

  [[nodiscard]] bool has(std::string_view key) const { return patterns_.contains(key); }
  [[nodiscard]] const auto& patterns() const { return patterns_; }

  // A missing "group.key" is answered by "group.other", or else shown as it is.
  [[nodiscard]] std::string operator()(const report::Phrase& phrase) const;

  template <class... T>
  [[nodiscard]] std::string operator()(std::string key, const T&... arguments) const {
    return (*this)(report::Phrase{std::move(key), {std::string(arguments)...}});
  }

 private:
  std::map<std::string, std::string, std::less<>> patterns_;
};

}  // namespace warpbook::wording
