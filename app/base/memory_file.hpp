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
    // The position stays at the start, for a child that reads it as its stdin.
    for (off_t done = 0; done < std::ssize(contents);) {
      const ssize_t written =
          pwrite(descriptor_, contents.data() + done, contents.size() - done, done);
      if (written <= 0) break;
      done += written;
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  // Negative if the file could not be made.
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
