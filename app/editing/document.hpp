// One file that the reader may edit: its text, the course's own, and the one that was last run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "editing/text_buffer.hpp"
#include "saved/edit_file.hpp"
#include "text/diff.hpp"

namespace warpbook::editing {

class Document {
 public:
  // `path` is how a report names it. With no `courseText`, the course no longer has this file.
  // With no `file`, nothing is saved.
  Document(std::string path, std::optional<std::string> courseText,
           std::optional<saved::EditFile> file);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string name() const { return Path(path_).filename(); }
  [[nodiscard]] const saved::EditFile* file() const { return file_ ? &*file_ : nullptr; }
  [[nodiscard]] TextBuffer& buffer() { return buffer_; }
  [[nodiscard]] int revision() const { return buffer_.revision(); }

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const std::string& courseText() const { return courseText_; }
  // What the edit was made from. It differs from the course's text after an update.
  [[nodiscard]] const std::string& original() const { return original_; }
  [[nodiscard]] bool isEdited() const { return text() != courseText_; }
  [[nodiscard]] bool isGone() const { return gone_; }
  [[nodiscard]] bool isOfAnOlderCourse() const { return isEdited() && original_ != courseText_; }
  void acceptUpdate() { original_ = courseText_; }
  // For a reader's own file, which takes the place of the course's. The first says that it has been
  // saved anew: the text follows unless it was edited. The second keeps it as a version, and throws
  // Problem.
  void followOriginal(const SavedText& saved);
  void keepOriginal();

  // Runs take this and not the text, which may be half typed. It begins as the course's.
  [[nodiscard]] const std::string& offered() const { return offered_; }
  void offer() { offered_ = text(); }

  // From another text of this file to the present one.
  [[nodiscard]] const std::vector<DiffLine>& changesFrom(const std::string& earlier) const;
  // Where a line of that text is now; 0 if it is gone.
  [[nodiscard]] int follow(const std::string& earlier, int line) const;
  // The other way round.
  [[nodiscard]] int lineBefore(const std::string& earlier, int line) const;

  // Both keep the present edit as an earlier version, and offer the new text. They throw Problem,
  // and then change nothing.
  void reset();
  void restore(int version);

  // The text as its file holds it. Throws Problem if the file's encoding cannot.
  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] bool isInAssumedEncoding() const { return file_ && file_->form().isAssumed; }
  // Both keep as a version what they replace. They throw Problem, and then change nothing.
  void convertToUtf8();
  void readInNewEncoding();

  // Both throw Problem. look() takes in what another has saved, and offers it unless that was
  // another window.
  void load();
  void look();

  [[nodiscard]] bool isSaved() const {
    return !hasNewForm_ && saved_.text == text() && saved_.original == original_;
  }
  // Not while the text is that which failed to be saved.
  [[nodiscard]] bool wantsSaving() const;
  void save();
  // Why the last save failed, if it did.
  [[nodiscard]] const report::Phrase& failure() const { return failure_; }
  // What the reader should be told after a load, a look or a save.
  std::vector<report::Phrase> takeNotices();

 private:
  [[nodiscard]] const std::vector<int>& placesFrom(const std::string& earlier) const;
  void replaceWith(const SavedText& saved, const std::string& original);
  void adopt(const saved::EditFile::Change& change);

  std::string path_;
  bool gone_;
  std::string courseText_;
  std::string original_;
  std::string offered_;
  TextBuffer buffer_;
  std::optional<saved::EditFile> file_;
  saved::Edit saved_;
  bool hasNewForm_ = false;  // the same text may now have other bytes
  report::Phrase failure_;
  int failedRevision_ = 0;

  // Worked out once for each revision of the buffer.
  mutable int revision_ = -1;
  mutable std::string text_;
  mutable std::map<std::string, std::vector<DiffLine>> changes_;
  mutable std::map<std::string, std::vector<int>> places_;
};

}  // namespace warpbook::editing
