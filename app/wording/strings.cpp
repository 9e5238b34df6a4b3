#include "wording/strings.hpp"

#include "text/toml_file.hpp"

namespace warpbook::wording {
namespace {

void flatten(const toml::table& table, const std::string& prefix, auto& patterns) {
  for (const auto& [key, node] : table) {
    const std::string name = prefix + std::string(key.str());
    if (node.is_table()) {
      flatten(asTable(node), name + ".", patterns);
    } else {
      patterns[name] = asString(node);
    }
  }
}

}  // namespace

std::string languageOfLocale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string locale = environmentVariable(variable);
    if (!locale.empty()) return locale.starts_with("zh") ? "zh" : std::string(kEnglish);
  }
  return std::string(kEnglish);
}

const std::string& titleIn(const Titles& titles, std::string_view language) {
  auto found = titles.find(language);
  if (found == titles.end()) found = titles.find(kEnglish);
  return (found != titles.end() ? found : titles.begin())->second;
}

std::vector<Path> filesByLanguage(const Path& folder, std::string_view language,
                                  std::string_view ending) {
  const auto fileOf = [&](std::string_view name) {
    return folder / std::string(name).append(ending);
  };
  std::vector<Path> files;
  std::error_code ignored;
  for (const std::string_view each : kLanguages) {
    if (exists(fileOf(each), ignored))
      files.insert(each == language ? files.begin() : files.end(), fileOf(each));
  }
  return files.empty() ? std::vector{fileOf(kEnglish)} : files;
}

Strings Strings::ofApplication(const Path& assets, std::string_view language) {
  Strings strings;
  const auto addFolder = [&](std::string_view name) {
    std::error_code error;
    for (const auto& entry :
         std::filesystem::directory_iterator(assets / "strings" / name, error)) {
      if (entry.path().extension() == ".toml") strings.add(entry.path());
    }
  };
  addFolder(kEnglish);
  if (language != kEnglish) addFolder(language);
  return strings;
}

void Strings::add(const Path& file) { flatten(readToml(file), "", patterns_); }

std::string Strings::operator()(const report::Phrase& phrase) const {
  if (phrase.key.empty()) return join(phrase.arguments, " ");
  auto found = patterns_.find(phrase.key);
  if (found == patterns_.end()) {
    found = patterns_.find(phrase.key.substr(0, phrase.key.rfind('.')) + ".other");
  }
  if (found != patterns_.end()) return report::fill(found->second, phrase.arguments);
  return "[" + phrase.key + "] " + join(phrase.arguments, ", ");
}

}  // namespace warpbook::wording
