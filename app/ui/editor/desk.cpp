#include "ui/editor/desk.hpp"

#include <algorithm>

#include "base/problem.hpp"
#include "base/source_text.hpp"

namespace warpbook::ui {
namespace {

using Clock = std::chrono::steady_clock;

// Typing waits for the disk for at most a fifth of the time, and a save for at most this long.
constexpr int kRestsForEachSave = 4;
constexpr Clock::duration kLongestRest = std::chrono::seconds(1);

}  // namespace

Document& Desk::open(std::string path, std::optional<std::string> courseText, const Path& file) {
  std::optional<course::EditFile> saved;
  if (!file.empty()) {
    saved.emplace(file, readSource);
    watch_.add(file.parent_path());
  }
  Document& document =
      documents_.emplace_back(std::move(path), std::move(courseText), std::move(saved));
  try {
    document.load();
  } catch (const Problem& problem) {
    warn_(problem.phrase());
  }
  return document;
}

void Desk::close(const Document& document) {
  documents_.remove_if([&](const Document& each) { return &each == &document; });
}

void Desk::look(Document& document) {
  if (!document.isSaved()) save(document);
  try {
    document.look();
  } catch (const Problem& problem) {
    warn_(problem.phrase());
  }
}

bool Desk::collect() {
  const std::set<Path> written = watch_.takeWritten();
  bool any = false;
  for (Document& document : documents_) {
    if (document.file() == nullptr || !written.contains(document.file()->path())) continue;
    any = true;
    // What is waiting to be saved is the newer, and its save keeps whatever it finds.
    if (document.isSaved()) look(document);
  }
  return any;
}

bool Desk::watch(Document& document) {
  if (document.file() == nullptr) return false;
  const Path folder = document.file()->path().parent_path();
  if (watch_.has(folder)) return true;
  if (!watch_.add(folder)) return false;
  for (Document& other : documents_) {
    if (other.file() != nullptr && other.file()->path().parent_path() == folder) look(other);
  }
  return true;
}

void Desk::offer(Document& document) {
  look(document);
  document.offer();
}

bool Desk::save(Document& document) {
  if (const std::optional<report::Phrase> notice = document.save()) warn_(*notice);
  return document.failure().empty();
}

void Desk::saveChanges() {
  const Clock::time_point start = Clock::now();
  if (start < nextSave_ || !isWaitingToSave()) return;
  for (Document& document : documents_) {
    if (document.wantsSaving()) save(document);
  }
  nextSave_ = Clock::now() + std::min(kRestsForEachSave * (Clock::now() - start), kLongestRest);
}

bool Desk::isWaitingToSave() const {
  return std::ranges::any_of(documents_, &Document::wantsSaving);
}

bool Desk::saveAll() {
  bool all = true;
  for (Document& document : documents_) {
    if (!document.isSaved() && !save(document)) all = false;
  }
  return all;
}

}  // namespace warpbook::ui
