#include "ui/editor/document.hpp"

#include <utility>

#include "base/problem.hpp"

namespace warpbook::ui {

Document::Document(std::string path, std::optional<std::string> courseText,
                   std::optional<course::EditFile> file)
    : path_(std::move(path)),
      gone_(!courseText),
      courseText_(std::move(courseText).value_or("")),
      original_(courseText_),
      offered_(courseText_),
      buffer_(courseText_, course::kLargestEdit),
      file_(std::move(file)),
      saved_{courseText_, courseText_} {}

const std::string& Document::text() const {
  if (std::exchange(revision_, buffer_.revision()) != buffer_.revision()) {
    text_ = buffer_.text();
    changes_.clear();
  }
  return text_;
}

const std::vector<course::DiffLine>& Document::changesFrom(const std::string& earlier) const {
  std::ignore = text();
  const auto [entry, isNew] = changes_.try_emplace(earlier);
  if (isNew) entry->second = course::diffLines(linesOf(earlier), buffer_.lines());
  return entry->second;
}

int Document::follow(const std::string& earlier, int line) const {
  const std::vector<int> places = course::followLines(changesFrom(earlier));
  return line > 0 && line < std::ssize(places) ? places[line] : 0;
}

void Document::replaceWith(const course::Edit& edit) {
  if (file_ && isEdited()) file_->keep({text(), original_});
  buffer_.setText(edit.text);
  original_ = edit.original.empty() ? courseText_ : edit.original;
  offer();
}

void Document::reset() { replaceWith({courseText_, courseText_}); }

void Document::restore(int version) { replaceWith(file_->version(version)); }

void Document::adopt(const course::EditFile::Change& change) {
  // A file that was never changed, or was reset, follows the course through its updates.
  const bool untouched = change.text == change.original || change.text == courseText_;
  buffer_.setText(untouched ? courseText_ : change.text);
  original_ = untouched ? courseText_ : change.original.value_or(courseText_);
  saved_ = {text(), original_};
}

void Document::load() {
  const std::optional<course::EditFile::Change> change = file_ ? file_->readChange() : std::nullopt;
  if (!change) return;
  if (gone_) offered_ = courseText_ = change->original.value_or("");
  adopt(*change);
  buffer_ = TextBuffer(text(), course::kLargestEdit);
  revision_ = -1;
}

void Document::look() {
  // Saving will find what is there, and keep it.
  if (!file_ || !isSaved()) return;
  const std::optional<course::EditFile::Change> change = file_->readChange();
  if (!change) return;
  adopt(*change);
  if (!change->typedInWarpbook) offer();
}

bool Document::wantsSaving() const {
  return file_ && !isSaved() && (failure_.empty() || failedRevision_ != buffer_.revision());
}

std::optional<report::Phrase> Document::save() {
  if (!file_) return std::nullopt;
  try {
    std::optional<report::Phrase> notice = file_->save({text(), original_});
    saved_ = {text(), original_};
    failure_ = {};
    return notice;
  } catch (const Problem& problem) {
    failure_ = problem.phrase();
    failedRevision_ = buffer_.revision();
    return std::nullopt;
  }
}

}  // namespace warpbook::ui
