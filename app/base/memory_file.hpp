// A file with no name, so that nothing is left behind if the process is killed.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace warpbook {

class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents = "") {
    // Above the numbers that a child gives these files, so that giving one overwrites no other.
    const int created = memfd_create("warpbook", MFD_CLOEXEC);
    descriptor_ = fcntl(created, F_DUPFD_CLOEXEC, 4);
    close(created);
    while (!contents.empty()) {
      const ssize_t written = write(descriptor_, contents.data(), contents.size());
      if (written <= 0) break;
      contents.remove_prefix(written);
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  [[nodiscard]] int descriptor() const { return descriptor_; }

  [[nodiscard]] std::string contents() const {
    std::string text(std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0), '\0');
    text.resize(std::max<ssize_t>(pread(descriptor_, text.data(), text.size(), 0), 0));
    return text;
  }

 private:
  int descriptor_;
};

}  // namespace warpbook
