#include "course/pack.hpp"

#include <cctype>

#include "base/digest.hpp"
#include "base/new_folder.hpp"
#include "course/manifest_parts.hpp"
#include "text/source_text.hpp"
#include "text/toml_file.hpp"

namespace warpbook::course {
namespace {

constexpr std::size_t kLongestStem = 24;

// Copied and not shared, so that no update of Warpbook can change them under a pack.
constexpr const char* kHelpers[] = {"device_array.cuh", "event.cuh", "grid.cuh"};

}  // namespace

std::string stemFor(const std::string& name) {
  std::string stem;
  bool plain = true;
  for (const unsigned char byte : name) {
    plain = plain && byte < 0x80;
    if (byte < 0x80 && std::isalnum(byte) != 0) {
      stem += static_cast<char>(std::tolower(byte));
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  stem = stem.substr(0, kLongestStem);
  if (stem.ends_with('-')) stem.pop_back();
  if (plain && !stem.empty()) return stem;
  // What is left of a Chinese name would not tell two of them apart.
  return (stem.empty() ? "own-" : stem + "-") + std::to_string(Digest().add(name).value() % 1000);
}

Path findPack(const Path& folder) {
  std::error_code error;
  if (exists(folder / "exercise.toml", error)) throw Problem("pack.is_an_exercise", {folder});
  if (!is_directory(folder / "lessons", error) && !is_directory(folder / "exercises", error))
    throw Problem("pack.not_a_pack", {folder});
  return canonical(folder);
}

Pack readPack(const Path& folder) {
  Pack pack{findPack(folder)};
  pack.titles[std::string(wording::kEnglish)] = decodeName(pack.root.filename());
  const Path file = pack.root / "pack.toml";
  if (!exists(file)) return pack;
  const toml::table table = readToml(file);
  const toml::node& format = required(table, "format");
  if (asNumber(format) != kPackFormat) {
    throw problemAt(format, "pack.other_format",
                    {std::to_string(asNumber(format)), std::to_string(kPackFormat)});
  }
  allowOnly(table, {"format", "title"});
  if (table.contains("title")) pack.titles = readTitles(table);
  return pack;
}

std::vector<Path> packsOfEnvironment() {
  std::vector<std::string> folders = split(environmentVariable("WARPBOOK_PACKS"), ':');
  std::erase(folders, "");
  return {folders.begin(), folders.end()};
}

NewPack createPack(const Layout& layout, const Path& folder) {
  const std::string name = decodeName(nameOfFolder(folder));
  const NewPack ids{stemFor(name) + "-average", stemFor(name) + "-slope"};
  const Path pattern = layout.assets() / "pack";
  FolderContents files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(pattern)) {
    if (!entry.is_regular_file() || entry.path().filename() == ".clang-format") continue;
    std::string path = entry.path().lexically_relative(pattern);
    path = replaced(path, "lessons/first/", "lessons/" + ids.lesson + "/");
    path = replaced(path, "exercises/first/", "exercises/" + ids.exercise + "/");
    files[path] = readBytes(entry.path());
  }
  for (const std::string helper : kHelpers) {
    files["lessons/common/" + helper] = readBytes(layout.share() / "lessons/common" / helper);
  }
  writeNewFolder(folder, files);
  return ids;
}

}  // namespace warpbook::course
