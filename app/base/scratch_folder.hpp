// A new folder in the system's temporary one, which only this user can open.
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
  ScratchFolder() {
    std::string name = absolute(std::filesystem::temp_directory_path()) / "warpbook-XXXXXX";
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
