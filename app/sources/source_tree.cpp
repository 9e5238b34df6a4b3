#include "sources/source_tree.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <ranges>

#include "base/problem.hpp"
#include "lexer/includes.hpp"
#include "text/source_text.hpp"

namespace warpbook::sources {
namespace {

constexpr const char* kCopy = "student-sources";

bool isPlain(const Path& name) {
  return std::ranges::all_of(name.native(), [](unsigned char character) {
    return std::isalnum(character) != 0 || character == '_' || character == '-' || character == '.';
  });
}

std::string plainName(const Path& name) {
  if (isPlain(name)) return name;
  return "n" + std::to_string(std::hash<std::string>{}(name.native())) +
         (isPlain(name.extension()) ? name.extension().string() : "");
}

std::string copyPath(const Path& original) {
  Path copy = kCopy;
  for (const Path& part : original.lexically_normal().relative_path()) {
    if (!part.empty()) copy /= plainName(part);
  }
  return copy;
}

// Makes the copy's folders on the way to a file, and links each odd name to its plain one.
void layPath(const Path& original, const Path& buildFolder) {
  Path reached = "/";
  for (const Path& part : original.relative_path()) {
    const Path folder = buildFolder / copyPath(reached);
    createFolder(folder);
    std::error_code thereAlready;
    if (!isPlain(part)) create_symlink(Path(plainName(part)), folder / part, thereAlready);
    reached /= part;
  }
}

// A build that is cut short is never marked as complete, so this need not be atomic, nor wait for
// the disk.
void writeCopy(const Path& file, const std::string& text) {
  if (!(std::ofstream(file, std::ios::binary) << text << std::flush))
    throw Problem("toolchain.disk_full", {file.parent_path()});
}

// PTX writes a byte that is not ASCII as a backslash and three octal digits.
std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool escape = text.size() >= 4 && text[0] == '\\' &&
                        text.substr(1, 3).find_first_not_of("01234567") == std::string_view::npos;
    plain +=
        escape ? static_cast<char>(std::stoi(std::string(text.substr(1, 3)), nullptr, 8)) : text[0];
    text.remove_prefix(escape ? 4 : 1);
  }
  return plain;
}

}  // namespace

SourceTree::SourceTree(const Path& folder, const std::vector<std::string>& files,
                       const std::vector<std::string>& includeFolders,
                       const std::vector<report::SourceFile>& brought, report::Edits typed)
    : folder_(folder), typed_(std::move(typed)) {
  for (const report::SourceFile& file : brought) {
    brought_[(folder / file.name).lexically_normal()] = file.text;
  }
  for (const std::string& name : includeFolders) {
    // As for a compiler, one that is not there is no mistake.
    std::error_code error;
    const Path original = brought.empty() ? canonical(folder / name, error)
                                          : (folder / name / "").lexically_normal().parent_path();
    if (!error) includeFolders_.push_back({original, name});
  }
  for (const std::string& name : files) {
    add(namedFile(name));
    if (sources_.size() != ++named_) throw Problem("program.named_twice", {name});
  }
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    followIncludes(source);
  }
}

SourceTree::Place SourceTree::namedFile(const std::string& name) const {
  const Path original = folder_ / name;
  if (brought_.contains(original.lexically_normal())) return {original.lexically_normal(), name};
  std::error_code error;
  if (is_directory(original, error)) throw Problem("program.is_folder", {name});
  if (!exists(original, error) && !error) throw Problem("program.no_such_file", {name});
  if (!isSourceName(name)) throw Problem("program.not_source", {name});
  return {weakly_canonical(original.parent_path()) / original.filename(), name};
}

bool SourceTree::isFile(const Path& original) const {
  std::error_code error;
  return brought_.empty() ? is_regular_file(original, error)
                          : brought_.contains(original.lexically_normal());
}

std::string SourceTree::textOf(const Path& original) const {
  if (const auto brought = brought_.find(original.lexically_normal()); brought != brought_.end())
    return brought->second;
  std::error_code ignored;
  const auto typed = typed_.find(weakly_canonical(original, ignored).native());
  return typed != typed_.end() ? typed->second : readSource(original);
}

std::size_t SourceTree::add(const Place& place) {
  spelled_.insert(place.original);
  const auto [known, isNew] = byCopy_.try_emplace(copyPath(place.original), sources_.size());
  if (!isNew) return known->second;
  sources_.push_back({place.name, textOf(place.original)});
  originals_.push_back(place.original);
  included_.emplace_back();
  bytes_ += sources_.back().text.size();
  if (sources_.size() > kMostSourceFiles || bytes_ > kMostSourceBytes) {
    throw Problem("program.too_much_source",
                  {std::to_string(kMostSourceFiles), std::to_string(kMostSourceBytes >> 20)});
  }
  return known->second;
}

void SourceTree::followIncludes(std::size_t source) {
  const Place beside{originals_[source].parent_path(), Path(sources_[source].name).parent_path()};
  const std::string text = sources_[source].text;  // a copy, since add() moves the sources
  for (const lexer::Include& include : lexer::includesIn(text)) {
    const std::string name = replaced(include.name, "\\", "/");
    std::vector<Place> folders = includeFolders_;
    if (include.isQuoted) folders.insert(folders.begin(), beside);
    for (const Place& folder : folders) {
      std::error_code error;
      if (!isFile(folder.original / name)) continue;
      // A toolkit's own headers need no copy, even if -I names their folder.
      if (exists(folder.original / "cuda_runtime_api.h", error)) break;
      const std::size_t header =
          add({folder.original / name, (folder.name / name).lexically_normal()});
      included_[source].insert(header);
      if (name != include.name) backslashed_[folder.original / include.name] = name;
      break;
    }
  }
}

std::string SourceTree::copyOf(std::size_t source) const { return copyPath(originals_[source]); }

std::vector<std::string> SourceTree::includeFolders() const {
  std::vector<std::string> folders;
  folders.reserve(includeFolders_.size());
  for (const Place& folder : includeFolders_) {
    folders.push_back(copyPath(folder.original));
  }
  return folders;
}

std::vector<Path> SourceTree::originalFolders() const {
  std::vector<Path> folders;
  for (std::size_t source = 0; source < named_; ++source) {
    const Path folder = originals_[source].parent_path();
    if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  }
  for (const Place& folder : includeFolders_) {
    folders.push_back(folder.original);
  }
  return folders;
}

bool SourceTree::mentions(std::size_t source, std::string_view text) const {
  std::set<std::size_t> seen = {source};
  for (std::vector<std::size_t> waiting = {source}; !waiting.empty();) {
    const std::size_t next = waiting.back();
    waiting.pop_back();
    if (sources_[next].text.find(text) != std::string::npos) return true;
    for (const std::size_t header : included_[next]) {
      if (seen.insert(header).second) waiting.push_back(header);
    }
  }
  return false;
}

std::string SourceTree::description() const {
  std::vector<std::string> parts;
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    append(parts, {originals_[source], sources_[source].name, sources_[source].text});
  }
  return join(parts, std::string(1, '\0'));
}

void SourceTree::write(const Path& buildFolder) const {
  for (const Path& original : spelled_) {
    layPath(original, buildFolder);
  }
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    writeCopy(buildFolder / copyOf(source), sources_[source].text + "\n");
  }
  for (const auto& [spelled, meant] : backslashed_) {
    layPath(spelled, buildFolder);
    writeCopy(buildFolder / copyPath(spelled), "#include \"" + meant + "\"\n");
  }
}

std::map<std::string, std::string> SourceTree::spellings() const {
  std::map<std::string, std::string> spellings;
  for (const Place& folder : includeFolders_) {
    spellings[copyPath(folder.original) + "/"] = folder.name / "";
  }
  for (std::size_t source = 0; source < named_; ++source) {
    const Path name = sources_[source].name;
    spellings[copyPath(originals_[source].parent_path()) + "/"] = name.parent_path() / "";
    spellings[copyOf(source)] = name;
  }
  return spellings;
}

std::string SourceTree::withOwnNames(std::string_view text, const Path& buildFolder) const {
  std::string named = replaced(text, buildFolder.string() + "/", "");
  const auto all = spellings();
  for (const auto& [copy, spelling] : std::views::reverse(all)) {
    named = replaced(named, copy, spelling);
  }
  return named;
}

std::string SourceTree::nameOf(const std::string& file, const Path& buildFolder) const {
  const std::string plain = unescaped(file);
  std::error_code error;
  const Path found = weakly_canonical(buildFolder / withinBuild(plain, buildFolder), error);
  auto known = byCopy_.find(found.lexically_relative(buildFolder));
  // An #include with an absolute path reaches the original.
  if (known == byCopy_.end()) known = byCopy_.find(copyPath(found));
  if (known != byCopy_.end()) return sources_[known->second].name;
  // NVRTC names a source as though it lay in the working folder.
  const std::string here = folder_ / "";
  return plain.starts_with(here) ? plain.substr(here.size()) : plain;
}

std::string withinBuild(const std::string& file, const Path& buildFolder) {
  // PTX escapes the bytes of a path that are not ASCII, but the folder's own name is only digits.
  const std::string mark = "/" + buildFolder.filename().string() + "/";
  const std::size_t start = file.rfind(mark);
  return start == std::string::npos ? file : file.substr(start + mark.size());
}

}  // namespace warpbook::sources
