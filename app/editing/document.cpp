#include "editing/document.hpp"

#include <algorithm>
#include <utility>

#include "base/problem.hpp"
#include "saved/rewriting.hpp"

namespace warpbook::editing {

Document::Document(std::string path, std::optional<std::string> courseText,
                   std::optional<saved::EditFile> file)
    : path_(std::move(path)),
      gone_(!courseText),
      courseText_(std::move(courseText).value_or("")),
      original_(courseText_),
      offered_(courseText_),
      buffer_(courseText_, saved::kLargestEdit),
      file_(std::move(file)),
      saved_{courseText_, courseText_} {}

const std::string& Document::text() const {
  if (std::exchange(revision_, buffer_.revision()) != buffer_.revision()) {
    text_ = buffer_.text();
    changes_.clear();
    places_.clear();
  }
  return text_;
}

const std::vector<DiffLine>& Document::changesFrom(const std::string& earlier) const {
  std::ignore = text();
  const auto [entry, isNew] = changes_.try_emplace(earlier);
  if (isNew) entry->second = diffLines(linesOf(earlier), buffer_.lines());
  return entry->second;
}

const std::vector<int>& Document::placesFrom(const std::string& earlier) const {
  std::ignore = text();
  const auto [entry, isNew] = places_.try_emplace(earlier);
  if (isNew) entry->second = followLines(changesFrom(earlier));
  return entry->second;
}

int Document::follow(const std::string& earlier, int line) const {
  const std::vector<int>& places = placesFrom(earlier);
  return line > 0 && line < std::ssize(places) ? places[line] : 0;
}

int Document::lineBefore(const std::string& earlier, int line) const {
  const std::vector<int>& places = placesFrom(earlier);
  const auto found = std::ranges::find(places, line);
  return found != places.end() ? static_cast<int>(found - places.begin()) : 0;
}

void Document::followOriginal(const SavedText& saved) {
  const bool follows = !isEdited() || text() == saved.text;
  courseText_ = saved.text;
  if (file_) file_->setOfCourse(saved);
  if (!follows) return;
  if (file_) file_->setForm(saved);
  buffer_.setText(courseText_);
  original_ = courseText_;
}

void Document::keepOriginal() {
  if (file_) file_->keep({courseText_, courseText_});
}

void Document::replaceWith(const SavedText& saved, const std::string& original) {
  if (file_ && isEdited()) file_->keep({text(), original_});
  if (file_) file_->setForm(saved);
  hasNewForm_ = file_.has_value();
  failure_ = {};
  buffer_.setText(saved.text);
  original_ = original.empty() ? courseText_ : original;
  offer();
}

void Document::reset() {
  const bool hasBytes = file_ && file_->ofCourse().text == courseText_;
  replaceWith(hasBytes ? file_->ofCourse() : SavedText{courseText_, courseText_}, courseText_);
}

void Document::restore(int version) {
  replaceWith(file_->version(version), file_->originalOf(version));
}

std::string Document::bytes() const {
  return file_ ? saved::rewrite(file_->form(), text()) : text();
}

void Document::convertToUtf8() {
  file_->keepWhatIsSaved();
  file_->setForm(saved::convertedToUtf8(file_->form()));
  hasNewForm_ = true;
  failure_ = {};
}

void Document::readInNewEncoding() {
  if (!isSaved()) file_->keep({text(), original_});
  const bool wasOffered = offered_ == text();
  adopt(file_->readAgain());
  // Undoing would bring the misread text back as an edit.
  buffer_.forgetHistory();
  if (wasOffered) offer();
}

void Document::adopt(const saved::EditFile::Change& change) {
  // A file that was never changed, or was reset, follows the course through its updates.
  const bool untouched =
      !change.text || change.text == change.original || change.text == courseText_;
  buffer_.setText(untouched ? courseText_ : *change.text);
  original_ = untouched ? courseText_ : change.original.value_or(courseText_);
  saved_ = {text(), original_};
  hasNewForm_ = false;
  failure_ = {};
}

void Document::load() {
  const std::optional<saved::EditFile::Change> change = file_ ? file_->readChange() : std::nullopt;
  if (!change) return;
  if (gone_) offered_ = courseText_ = change->original.value_or("");
  adopt(*change);
  buffer_ = TextBuffer(text(), saved::kLargestEdit);
  revision_ = -1;
}

void Document::look() {
  // Saving will find what is there, and keep it.
  if (!file_ || !isSaved()) return;
  const std::optional<saved::EditFile::Change> change = file_->readChange();
  if (!change) return;
  adopt(*change);
  if (!change->typedInWarpbook) offer();
}

bool Document::wantsSaving() const {
  // Taking back the change that failed is saved too, which ends the failure.
  return file_ && (failure_.empty() ? !isSaved() : failedRevision_ != buffer_.revision());
}

void Document::save() {
  if (!file_) return;
  try {
    file_->save({text(), original_});
    saved_ = {text(), original_};
    hasNewForm_ = false;
    failure_ = {};
  } catch (const Problem& problem) {
    failure_ = problem.phrase();
    failedRevision_ = buffer_.revision();
  }
}

std::vector<report::Phrase> Document::takeNotices() {
  return file_ ? file_->takeNotices() : std::vector<report::Phrase>{};
}

}  // namespace warpbook::editing
