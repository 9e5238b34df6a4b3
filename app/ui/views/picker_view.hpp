// The dialog in which a program's files are chosen, or a file's new name.
#pragma once

#include <set>
#include <string>

#include "session/folder_listing.hpp"
#include "session/playground.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

class PickerView {
 public:
  enum class Purpose { Open, SaveAs };

  // From the next draw() on.
  void open(Purpose purpose) {
    opening_ = true;
    purpose_ = purpose;
  }
  void draw(const session::Playground& playground, const Strings& say, Requests& asked);

 private:
  void enter(const Path& folder);
  // Each returns the files to open, once they are chosen.
  std::vector<Path> drawPath(const wording::Strings& say);
  std::vector<Path> drawEntries(const wording::Strings& say);
  // Returns the file to write, once it is chosen.
  std::optional<Path> drawNewName(Box row, const wording::Strings& say);

  Purpose purpose_ = Purpose::Open;
  std::string newName_;
  bool opening_ = false;
  Path folder_;
  session::FolderListing listing_;
  std::string typed_;
  std::set<Path> ticked_;
  report::Phrase problem_;
};

}  // namespace warpbook::ui
