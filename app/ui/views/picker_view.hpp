// The dialog in which a program's files are chosen.
#pragma once

#include <set>
#include <string>

#include "ui/folder_listing.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {

class PickerView {
 public:
  // Opens when the workbook has been asked to pick files.
  void draw(Workbook& workbook);

 private:
  void enter(const Path& folder);
  // Each returns the files to open, once they are chosen.
  std::vector<Path> drawPath(const wording::Strings& say);
  std::vector<Path> drawEntries(const wording::Strings& say);

  Path folder_;
  FolderListing listing_;
  std::string typed_;
  std::set<Path> ticked_;
  report::Phrase problem_;
};

}  // namespace warpbook::ui
