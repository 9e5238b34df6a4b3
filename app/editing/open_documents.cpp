#include "editing/open_documents.hpp"

#include <algorithm>
#include <utility>

#include "base/links.hpp"
#include "base/problem.hpp"

namespace warpbook::editing {
namespace {

using Clock = std::chrono::steady_clock;

// Typing waits for the disk for at most a fifth of the time, and a save for at most this long.
constexpr int kRestsForEachSave = 4;
constexpr Clock::duration kLongestRest = std::chrono::seconds(1);

// Some editors save by moving the old file away first.
constexpr Clock::duration kTimeToComeBack = std::chrono::milliseconds(300);

// The file's own name and, if that is a link, its target's. Each folder has one spelling.
std::set<Path> namesToWatch(const Path& file) {
  std::set<Path> names;
  for (const Path& name : {file, followLinks(file)}) {
    std::error_code error;
    const Path folder = weakly_canonical(name.parent_path(), error);
    names.insert(error ? name : folder / name.filename());
  }
  return names;
}

}  // namespace

Document& OpenDocuments::open(std::string path, const std::optional<SavedText>& ofCourse,
                              const Path& file) {
  std::optional<saved::EditFile> saved;
  if (!file.empty()) {
    saved.emplace(file, ofCourse.value_or(SavedText{}));
    for (const Path& name : namesToWatch(file)) {
      watch_.add(name.parent_path());
    }
  }
  Document& document = documents_.emplace_back(
      std::move(path), ofCourse ? std::optional(ofCourse->text) : std::nullopt, std::move(saved));
  attempt(document, &Document::load);
  return document;
}

void OpenDocuments::attempt(Document& document, void (Document::*action)()) {
  try {
    (document.*action)();
  } catch (const Problem& problem) {
    warn_(problem.phrase());
  }
  for (const report::Phrase& notice : document.takeNotices()) {
    warn_(notice);
  }
}

void OpenDocuments::close(const Document& document) {
  documents_.remove_if([&](const Document& each) { return &each == &document; });
}

void OpenDocuments::look(Document& document) {
  if (!document.isSaved() || document.wantsSaving()) save(document);
  attempt(document, &Document::look);
}

bool OpenDocuments::collect() {
  std::set<Path> changed;
  for (const Path& file : watch_.takeWritten()) {
    if (std::error_code ignored; exists(file, ignored)) {
      changed.insert(file);
    } else if (file.extension() != ".part") {  // our own saves leave those
      vanished_.insert(file);
      vanishedAt_ = Clock::now();
    }
  }
  if (Clock::now() - vanishedAt_ > kTimeToComeBack) changed.merge(std::exchange(vanished_, {}));
  if (changed.empty()) return false;

  bool any = false;
  const auto hasChanged = [&](const Path& name) { return changed.contains(name); };
  for (Document& document : documents_) {
    if (document.file() == nullptr ||
        !std::ranges::any_of(namesToWatch(document.file()->path()), hasChanged))
      continue;
    any = true;
    // What is waiting to be saved is the newer, and its save keeps whatever it finds.
    if (document.isSaved()) look(document);
  }
  return any;
}

bool OpenDocuments::watch(Document& document) {
  if (document.file() == nullptr) return false;
  for (const Path& name : namesToWatch(document.file()->path())) {
    if (watch_.has(name.parent_path())) continue;
    if (!watch_.add(name.parent_path())) return false;
    const Path folder = document.file()->path().parent_path();
    for (Document& other : documents_) {
      if (other.file() != nullptr && other.file()->path().parent_path() == folder) look(other);
    }
  }
  return true;
}

void OpenDocuments::readInNewEncoding() {
  for (Document& document : documents_) {
    if (document.isInAssumedEncoding()) attempt(document, &Document::readInNewEncoding);
  }
}

void OpenDocuments::offer(Document& document) {
  look(document);
  document.offer();
}

bool OpenDocuments::save(Document& document) {
  attempt(document, &Document::save);
  return document.failure().empty();
}

void OpenDocuments::saveChanges() {
  const Clock::time_point start = Clock::now();
  if (start < nextSave_ || !isWaitingToSave()) return;
  for (Document& document : documents_) {
    if (document.wantsSaving()) save(document);
  }
  nextSave_ = Clock::now() + std::min(kRestsForEachSave * (Clock::now() - start), kLongestRest);
}

bool OpenDocuments::isWaitingToSave() const {
  return !vanished_.empty() || std::ranges::any_of(documents_, &Document::wantsSaving);
}

bool OpenDocuments::saveAll() {
  bool all = true;
  for (Document& document : documents_) {
    // Looking too keeps the text of a file whose loss the system did not tell of.
    look(document);
    all = all && document.isSaved();
  }
  return all;
}

}  // namespace warpbook::editing
