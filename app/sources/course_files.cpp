#include "sources/course_files.hpp"

#include <algorithm>
#include <fstream>

#include "base/cbor.hpp"
#include "base/problem.hpp"
#include "lexer/includes.hpp"
#include "text/source_text.hpp"

namespace warpbook::sources {

bool isCoursePath(const std::string& file) {
  return (file.starts_with("lessons/") || file.starts_with("kernels/")) &&
         Path(file).lexically_normal().native() == file && !file.ends_with('/');
}

CourseFiles::CourseFiles(Path root, report::Edits edits)
    : root_(std::move(root)), edits_(std::move(edits)) {}

const std::string* CourseFiles::find(const std::string& file) {
  if (const auto edit = edits_.find(file); edit != edits_.end()) return &edit->second;
  if (root_.empty() || !isCoursePath(file)) return nullptr;
  auto& [name, text] = *originals_.try_emplace(file).first;
  std::error_code ignored;
  if (!text && is_regular_file(root_ / name, ignored)) text = readSource(root_ / name);
  return text ? &*text : nullptr;
}

const std::vector<CourseFiles::Include>& CourseFiles::includesOf(const std::string& file) {
  const auto [known, isNew] = includes_.try_emplace(file);
  if (!isNew) return known->second;
  const std::string_view text = *find(file);
  for (const auto& [name, isQuoted] : lexer::includesIn(text)) {
    const auto offset = static_cast<std::size_t>(name.data() - text.data());
    // As in a build: a name in quotes is first sought beside the file, and any from the root.
    const Path beside = isQuoted ? Path(file).parent_path() : Path();
    for (const Path& folder : {beside, Path()}) {
      const std::string path = (folder / name).lexically_normal();
      if (find(path) == nullptr) continue;
      known->second.push_back({offset, name.size(), path});
      break;
    }
  }
  return known->second;
}

std::vector<std::string> CourseFiles::reachedFrom(const std::vector<std::string>& files) {
  std::vector<std::string> reached;
  const auto add = [&](const std::string& file) {
    if (std::ranges::count(reached, file) == 0 && find(file) != nullptr) reached.push_back(file);
  };
  std::ranges::for_each(files, add);
  for (std::size_t next = 0; next < reached.size();) {
    for (const Include& include : includesOf(reached[next++])) {
      add(include.file);
    }
  }
  return reached;
}

std::string CourseFiles::withFullIncludes(const std::string& file) {
  const std::string& text = *find(file);
  std::string changed;
  std::size_t copied = 0;
  for (const Include& include : includesOf(file)) {
    changed += text.substr(copied, include.start - copied) + include.file;
    copied = include.start + include.length;
  }
  return changed + text.substr(copied);
}

std::vector<std::string> filesNamedBy(const report::Recipe& recipe) {
  std::vector<std::string> named = recipe.hosts;
  append(named, recipe.ptx);
  append(named, recipe.kernels);
  append(named, recipe.modules);
  return named;
}

report::Edits filesOf(const report::Job& job) {
  const Path root = job.recipe.root;
  const std::vector<std::string> named = filesNamedBy(job.recipe);
  std::vector<std::string> needed = CourseFiles(root, {}).reachedFrom(named);
  if (!job.edits.empty()) append(needed, CourseFiles(root, job.edits).reachedFrom(named));
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(root / "lessons" / job.lesson, ignored)) {
    const Path& file = entry.path();
    // Neither the lesson's text nor what an editor leaves behind.
    if (file.extension() != ".md" && file.extension() != ".toml" && !isSourceName(file) &&
        !isDraft(file))
      needed.push_back(file.lexically_relative(root));
  }
  report::Edits files;
  for (const std::string& file : needed) {
    if (is_regular_file(root / file, ignored) && !files.contains(file))
      files[file] = readBytes(root / file);
  }
  return files;
}

std::string describe(const report::Edits& edits) {
  return toCbor(std::vector<std::pair<std::string, std::string>>(edits.begin(), edits.end()));
}

void writeOverlay(const Path& folder, const Path& original, const report::Edits& files) {
  createFolder(folder);
  std::map<std::string, report::Edits> byFolder;
  for (const auto& [name, text] : files) {
    if (const std::size_t slash = name.find('/'); slash != name.npos) {
      byFolder[name.substr(0, slash)][name.substr(slash + 1)] = text;
    } else if (!(std::ofstream(folder / name, std::ios::binary) << text << std::flush)) {
      throw Problem("toolchain.disk_full", {folder});
    }
  }
  for (const auto& [name, inner] : byFolder) {
    writeOverlay(folder / name, original / name, inner);
  }
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(original, absent)) {
    const std::string name = entry.path().filename();
    if (!files.contains(name) && !byFolder.contains(name))
      create_symlink(absolute(entry.path()), folder / name);
  }
}

}  // namespace warpbook::sources
