// A student's data folder and a pack, as the released version saved them. The files in
// saved/released are never edited: they stand for what users already have.
#pragma once

#include <map>

#include "support/support.hpp"

namespace warpbook::testing {

class Released {
 public:
  Released() {
    copy(source() / "data", data(), std::filesystem::copy_options::recursive);
    copy(source() / "pack", pack(), std::filesystem::copy_options::recursive);
  }

  static Path source() { return WARPBOOK_SOURCE "/tests/course/saved/released"; }

  [[nodiscard]] const Scratch& home() const { return scratch_; }  // for XDG_DATA_HOME
  [[nodiscard]] Path data() const { return scratch_.path() / "warpbook"; }
  [[nodiscard]] Path pack() const { return scratch_.path() / "pack"; }

  // The student's code, by its path in the data folder.
  static std::map<Path, std::string> work() {
    std::map<Path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source() / "data")) {
      if (entry.path().extension() == ".cu")
        files[entry.path().lexically_relative(source() / "data")] = readBytes(entry.path());
    }
    return files;
  }

 private:
  Scratch scratch_;
};

}  // namespace warpbook::testing
