// All of this runs in the fork of a threaded program, so it allocates nothing and takes no lock.
#include "process/supervisor.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <optional>
#include <string_view>

#include "process/descriptor.hpp"

namespace warpbook::process {
namespace {

constexpr int kMostInheritedDescriptors = 1024;

// 0 unless the text begins with one.
pid_t processNumberIn(std::string_view text) {
  pid_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// From /proc/NAME/stat, which reads "NUMBER (COMMAND) STATE PARENT ...".
pid_t parentOfProcess(int processes, const char* name) {
  Descriptor folder;
  folder.number = openat(processes, name, O_RDONLY | O_DIRECTORY);
  Descriptor file;
  file.number = openat(folder.number, "stat", O_RDONLY);
  std::array<char, 256> buffer{};
  const ssize_t count = read(file.number, buffer.data(), buffer.size());
  const std::string_view text(buffer.data(), count > 0 ? count : 0);
  const std::size_t end = text.rfind(')');
  return end != text.npos && end + 4 < text.size() ? processNumberIn(text.substr(end + 4)) : 0;
}

// Returns how many it killed and reaped. Their own children then become ours.
int endOwnChildren() {
  Descriptor processes;
  processes.number = open("/proc", O_RDONLY | O_DIRECTORY);
  alignas(dirent64) std::array<char, 8192> entries{};
  int ended = 0;
  for (long bytes = 0;
       (bytes = syscall(SYS_getdents64, processes.number, entries.data(), entries.size())) > 0;) {
    for (long offset = 0; offset < bytes;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + offset);
      offset += entry->d_reclen;
      const pid_t process = processNumberIn(entry->d_name);
      if (process > 0 && parentOfProcess(processes.number, entry->d_name) == getpid() &&
          kill(process, SIGKILL) == 0 && waitpid(process, nullptr, 0) == process)
        ++ended;
    }
  }
  return ended;
}

void endDescendants() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    if (endOwnChildren() == 0) return;
  }
}

// Reaps whatever has ended, orphans too.
std::optional<int> reapUpTo(pid_t child) {
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (ended == child) return status;
  }
  return std::nullopt;
}

[[noreturn]] void endAsTheChildDid(int status) {
  if (WIFSIGNALED(status)) {
    prctl(PR_SET_DUMPABLE, 0);  // the crash was not this process's
    std::signal(WTERMSIG(status), SIG_DFL);
    kill(getpid(), WTERMSIG(status));
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, WTERMSIG(status));
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
  }
  _exit(WEXITSTATUS(status));
}

[[noreturn]] void superviseUntilTheEnd(pid_t child, bool mayLeaveOthers) {
  for (int descriptor = 0; descriptor < kMostInheritedDescriptors; ++descriptor) {
    close(descriptor);
  }
  sigset_t all;
  sigfillset(&all);
  std::optional<int> status;
  while (!status) {
    siginfo_t origin{};
    const int signal = sigwaitinfo(&all, &origin);
    // One from the terminal has reached the child as well.
    if (signal == SIGINT && origin.si_code != SI_KERNEL) kill(child, SIGINT);
    if (signal == SIGTERM) kill(child, SIGKILL);
    if (signal == SIGINT || signal == SIGTERM) mayLeaveOthers = false;
    status = reapUpTo(child);
  }
  if (!mayLeaveOthers || WIFSIGNALED(*status)) endDescendants();
  endAsTheChildDid(*status);
}

}  // namespace

bool forkUnderSupervisor(bool mayLeaveOthers) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t supervisor = getpid();
  const pid_t child = fork();
  if (child > 0) superviseUntilTheEnd(child, mayLeaveOthers);
  if (child < 0) return false;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigprocmask(SIG_SETMASK, &before, nullptr);
  return getppid() == supervisor;
}

}  // namespace warpbook::process
