#include "toolchain/cache_entry.hpp"

#include <algorithm>

#include "base/checksum.hpp"
#include "base/problem.hpp"
#include "process/process.hpp"

namespace warpbook::toolchain {
namespace {

Path recordIn(const Path& folder, const std::string& part = "") {
  return folder / (part.empty() ? "entry.record" : part + ".record");
}

Path created(const Path& folder) {
  createFolder(folder);
  return canonical(folder);
}

}  // namespace

CacheEntry::CacheEntry(const Path& cache, const std::string& description,
                       const std::function<bool()>& abandoned)
    : folder_(created(cache) / checksumOf(description)), lock_(folder_.string() + ".lock", [&] {
        if (abandoned && abandoned()) throw process::Abandoned{};
      }) {}

std::optional<std::string> CacheEntry::revision(const std::string& part) const {
  return revisionIfIntact(folder_, contentOf(recordIn(folder_, part)));
}

void CacheEntry::clear(const std::map<std::string, Path>& links) const {
  std::error_code error;
  // The folder itself stays, since a running program may have it as its own.
  if (!is_directory(folder_, error)) remove(folder_, error);
  createFolder(folder_);
  remove(recordIn(folder_), error);
  for (const auto& old : std::filesystem::directory_iterator(folder_, error)) {
    remove_all(old.path(), error);
  }
  for (const auto& [name, target] : links) {
    create_directory_symlink(target, folder_ / name, error);
    if (error) throw Problem("file.unwritable", {folder_ / name, error.message()});
  }
}

void CacheEntry::touch() const {
  std::error_code ignored;
  last_write_time(folder_, std::filesystem::file_time_type::clock::now(), ignored);
}

std::string CacheEntry::markComplete(const BuildInputs& inputs,
                                     std::filesystem::file_time_type started,
                                     const std::string& part) const {
  const BuildRecord record = makeBuildRecord(folder_, part, inputs);
  const auto now = std::filesystem::file_time_type::clock::now();
  const bool savedMeanwhile = std::ranges::any_of(inputs.files, [&](const Path& file) {
    std::error_code gone;
    const auto saved = last_write_time(folder_ / file, gone);
    return saved > started && saved <= now;
  });
  if (savedMeanwhile || !inputs.complete)
    return record.revision + "-unsure-" + std::to_string(now.time_since_epoch().count());
  writeAtomically(recordIn(folder_, part), record.bytes);
  return record.revision;
}

void pruneCache(const Path& cache, std::size_t most) {
  std::error_code ignored;
  std::vector<std::pair<std::filesystem::file_time_type, Path>> folders;
  for (const auto& entry : std::filesystem::directory_iterator(cache, ignored)) {
    if (entry.is_directory(ignored)) folders.emplace_back(entry.last_write_time(ignored), entry);
  }
  std::ranges::sort(folders, std::greater{});
  for (std::size_t index = most; index < folders.size(); ++index) {
    const Path& folder = folders[index].second;
    remove(recordIn(folder), ignored);
    remove_all(folder, ignored);
    remove(Path(folder.string() + ".lock"), ignored);
  }
}

}  // namespace warpbook::toolchain
