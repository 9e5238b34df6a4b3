// The reader's own files that are open in the Playground. What is typed goes to a draft, which is
// protected as a lesson's edit is. The file itself changes only when it is saved.
#pragma once

#include <map>

#include "editing/open_documents.hpp"
#include "session/messages.hpp"

namespace warpbook::session {

class ProgramFiles {
 public:
  // With no `data` folder, there are no drafts.
  ProgramFiles(editing::OpenDocuments& documents, Path data, Messages& messages,
               std::function<void()> wake)
      : documents_(documents),
        data_(std::move(data)),
        messages_(messages),
        watch_(std::move(wake)) {}

  // Does nothing for a file that is open, or that the editor cannot take.
  void open(const Path& file);
  // Null if it is not open.
  [[nodiscard]] editing::Document* find(const Path& file) const;

  // Takes in the files that another editor has saved. Returns whether there were any.
  bool collect();
  // The same for all, even where the system tells of no saves.
  void readAllAgain();

  // Both throw Problem. The first keeps what it replaces as a version. The second writes no file
  // that exists, and leaves the old one as it was last saved.
  void save(const Path& file);
  void saveAs(const Path& file, const Path& newFile);

  // The texts that differ from their files, by the files' real paths.
  [[nodiscard]] report::Edits typed() const;

 private:
  void readAgain(const Path& file, editing::Document& document);

  editing::OpenDocuments& documents_;
  Path data_;
  Messages& messages_;
  editing::FileWatch watch_;
  std::map<Path, editing::Document*> open_;  // by real paths
  mutable std::map<Path, Path> realPaths_;   // asking the disk at every frame could be slow
};

}  // namespace warpbook::session
