#include "session/pack_watch.hpp"

#include <algorithm>

namespace warpbook::session {
namespace {

constexpr std::chrono::milliseconds kQuietAfterSave{80};
constexpr int kDeepestFolder = 6;  // links may lead in a circle

}  // namespace

PackWatch::PackWatch(std::vector<Path> packs, std::function<void()> wake)
    : packs_(std::move(packs)) {
  if (packs_.empty()) return;
  watch_.emplace(std::move(wake), editing::FileWatch::Hears::AllChanges);
  watchFolders();
}

void PackWatch::watchFolders() {
  for (const Path& pack : packs_) {
    watch_->add(pack);
    for (const char* top : {"lessons", "kernels", "assets"}) {
      watchTree(pack / top, 0);
    }
  }
}

void PackWatch::watchTree(const Path& folder, int depth) {
  std::error_code error;
  if (depth > kDeepestFolder || isDraft(folder) || !is_directory(folder, error)) return;
  complete_ = watch_->add(folder) && complete_;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    watchTree(entry->path(), depth + 1);
  }
}

bool PackWatch::takeChange() {
  if (!watch_) return false;
  const auto now = std::chrono::steady_clock::now();
  if (!std::ranges::all_of(watch_->takeWritten(), isDraft)) changedAt_ = now;
  if (!changedAt_ || now - *changedAt_ < kQuietAfterSave) return false;
  changedAt_.reset();
  watchFolders();
  return true;
}

}  // namespace warpbook::session
