// A new folder, which only this user can open.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/files.hpp"
#include "base/problem.hpp"

namespace warpbook {

// It is deleted with all that it holds.
class ScratchFolder {
 public:
  // Throws Problem.
  explicit ScratchFolder(const Path& parent = std::filesystem::temp_directory_path()) {
    std::string name = absolute(parent) / "warpbook-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      throw Problem("file.no_scratch", {name, std::strerror(errno)});
    path_ = name;
  }
  ~ScratchFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace warpbook
