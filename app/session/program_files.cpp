#include "session/program_files.hpp"

#include "base/problem.hpp"
#include "saved/program_list.hpp"

namespace warpbook::session {
namespace {

// Nothing if the editor cannot take it. A run says why, if that matters.
std::optional<SavedText> readIfEditable(const Path& file) {
  try {
    SavedText saved = readSavedText(file);
    return saved.text.size() <= saved::kLargestEdit ? std::optional(std::move(saved))
                                                    : std::nullopt;
  } catch (const Problem&) {
    return std::nullopt;
  }
}

}  // namespace

void ProgramFiles::open(const Path& file) {
  std::error_code ignored;
  const Path real = realPaths_[file] = weakly_canonical(file, ignored);
  if (open_.contains(real)) return;
  const std::optional<SavedText> saved = readIfEditable(real);
  if (!saved) return;
  open_[real] = &documents_.open(real, saved, data_.empty() ? data_ : saved::draftOf(data_, real));
  if (!watch_.has(real.parent_path()) && !watch_.add(real.parent_path()))
    messages_.warn({"editor.not_watched"});
}

editing::Document* ProgramFiles::find(const Path& file) const {
  const auto real = realPaths_.find(file);
  const auto found = real != realPaths_.end() ? open_.find(real->second) : open_.end();
  return found != open_.end() ? found->second : nullptr;
}

void ProgramFiles::readAgain(const Path& file, editing::Document& document) {
  const std::optional<SavedText> saved = readIfEditable(file);
  if (saved && saved->text != document.courseText()) document.followOriginal(*saved);
}

bool ProgramFiles::collect() {
  bool any = false;
  for (const Path& file : watch_.takeWritten()) {
    const auto found = open_.find(file);
    if (found == open_.end()) continue;
    readAgain(file, *found->second);
    any = true;
  }
  return any;
}

void ProgramFiles::readAllAgain() {
  for (const auto& [file, document] : open_) {
    readAgain(file, *document);
  }
}

void ProgramFiles::save(const Path& file) {
  editing::Document* document = find(file);
  if (document == nullptr) return;
  const Path real = document->path();
  std::error_code ignored;
  const bool isThere = exists(real, ignored);
  // It could not be kept as a version.
  if (isThere && !readIfEditable(real)) throw Problem("playground.not_replaced", {real});
  readAgain(real, *document);
  if (isThere && !document->isEdited()) return;
  const bool replacesOthers = document->isOfAnOlderCourse();
  const std::string bytes = document->bytes();
  document->keepOriginal();
  writeAtomically(real, bytes);
  readAgain(real, *document);
  if (replacesOthers) messages_.tell({"playground.other_replaced", {document->name()}});
}

void ProgramFiles::saveAs(const Path& file, const Path& newFile) {
  editing::Document* document = find(file);
  if (document == nullptr) return;
  if (std::error_code ignored; exists(symlink_status(newFile, ignored)))
    throw Problem("playground.name_taken", {newFile});
  createFolder(newFile.parent_path());
  writeAtomically(newFile, document->bytes());
  open(newFile);
  // A file of that name may have been open before, and have left a draft.
  if (editing::Document* written = find(newFile)) {
    readAgain(written->path(), *written);
    if (written->isEdited()) written->reset();
  }
  if (document->isEdited()) document->reset();
}

report::Edits ProgramFiles::typed() const {
  report::Edits texts;
  for (const auto& [file, document] : open_) {
    if (document->isEdited()) texts[file] = document->text();
  }
  return texts;
}

}  // namespace warpbook::session
