// Descriptors that close themselves.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <utility>

namespace warpbook::process {

inline constexpr int kChannelDescriptor = 3;

// Owns a descriptor until it is handed on.
struct Descriptor {
  int number = -1;

  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  void reset() {
    if (number >= 0) close(release());
  }
  int release() { return std::exchange(number, -1); }
};

// A pipe from a child, or a socket between us and it.
struct DescriptorPair {
  Descriptor ours;
  Descriptor theirs;

  // Both return false, with errno set, if the system refuses.
  bool openPipe() { return open(false); }
  bool openSocket() { return open(true); }

 private:
  bool open(bool bothWays) {
    std::array<int, 2> ends{};
    const int result = bothWays ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                                : pipe2(ends.data(), O_CLOEXEC);
    if (result != 0) return false;
    ours.number = ends[0];
    // Moved clear of 0 to 3, which the child is about to overwrite.
    theirs.number = fcntl(ends[1], F_DUPFD_CLOEXEC, kChannelDescriptor + 1);
    close(ends[1]);
    return theirs.number >= 0;
  }
};

}  // namespace warpbook::process
