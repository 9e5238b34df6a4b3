#include "cli/output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

namespace warpbook::cli {
namespace {

std::atomic<int> firstOutputError = 0;

}  // namespace

void guardOutput() {
  // Or else the next file to be opened would get the stream's number, and all that is printed.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  // A handler and not SIG_IGN, which children would inherit.
  std::signal(SIGXFSZ, [](int) {});
}

void noteOutputFailure() {
  const int error = errno;
  const bool isOfWriting = error == ENOSPC || error == EDQUOT || error == EFBIG || error == EIO ||
                           error == EPIPE || error == EBADF;
  if (std::ferror(stdout) != 0 && firstOutputError == 0 && isOfWriting) firstOutputError = error;
}

void flushOutput() {
  std::fflush(stdout);
  noteOutputFailure();
}

std::optional<report::Phrase> outputFailure() {
  flushOutput();
  // A network's file system may report a failed write only when the file is closed.
  const int copy = dup(STDOUT_FILENO);
  if (copy >= 0 && close(copy) != 0 && firstOutputError == 0) firstOutputError = errno;
  if (firstOutputError != 0)
    return report::Phrase{"output.failed_because", {std::strerror(firstOutputError)}};
  if (std::ferror(stdout) != 0) return report::Phrase{"output.failed"};
  return std::nullopt;
}

}  // namespace warpbook::cli
