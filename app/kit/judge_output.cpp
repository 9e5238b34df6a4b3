#include "kit/judge_output.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>

namespace kit::detail {

HeldOutput::HeldOutput() : held_(memfd_create("output", 0)), original_(dup(STDOUT_FILENO)) {
  std::fflush(stdout);
  if (original_ >= 0) dup2(held_, STDOUT_FILENO);
}

HeldOutput::~HeldOutput() {
  std::fflush(stdout);
  dup2(original_, STDOUT_FILENO);
  close(original_);
  std::array<char, BUFSIZ> bytes{};
  for (off_t done = 0; isKept_;) {
    const ssize_t count = pread(held_, bytes.data(), bytes.size(), done);
    if (count <= 0) break;
    std::fwrite(bytes.data(), 1, count, stdout);
    done += count;
  }
  close(held_);
}

}  // namespace kit::detail
