// Sets up a sandbox, and then becomes the command. process/sandbox.cpp writes its arguments:
//   warpbook_sandbox [--OPTION VALUE]... -- PROGRAM [ARGUMENT...]
#include <fcntl.h>
#include <linux/capability.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <cstdio>
#include <fstream>
#include <map>

#include "base/spawn.hpp"
#include "process/confinement.hpp"
#include "process/descriptor.hpp"
#include "process/sandbox_entry/system_calls.hpp"

namespace warpbook::process {
namespace {

using Words = std::vector<std::string>;
using Options = std::map<std::string, Words>;

constexpr int kCouldNotConfine = 125;
constexpr rlim_t kMostOpenFiles = 256;

// Of /proc, only what tells of this computer and of the process itself.
constexpr const char* kSystemFacts[] = {"/proc/self",    "/proc/cpuinfo",    "/proc/meminfo",
                                        "/proc/devices", "/proc/modules",    "/proc/sys/vm",
                                        "/proc/driver",  "/proc/filesystems"};

// Returns only if it fails.
void becomeCommand(Words command, Words variables) {
  execve(command.front().c_str(), nullTerminatedPointers(command).data(),
         nullTerminatedPointers(variables).data());
}

// Another thread of the grader may have had an expected output open.
void closeDescriptorsFrom(int first) {
  std::vector<int> open;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    open.push_back(std::stoi(entry.path().filename()));
  }
  for (const int descriptor : open) {
    if (descriptor >= first) close(descriptor);
  }
}

void enterByBubblewrap(Options& options, const Words& command) {
  const int filter = memfd_create("filter", 0);
  if (!writeSystemCallFilter(filter) || lseek(filter, 0, SEEK_SET) != 0) return;
  const std::string& folder = options["--folder"].at(0);
  Words words = {options["--bubblewrap"].at(0), "--unshare-all", "--die-with-parent"};
  append(words, {"--cap-drop", "ALL", "--seccomp", std::to_string(filter), "--proc", "/proc"});
  for (const std::string& path : options["--read"]) {
    append(words, {"--ro-bind-try", path, path});
  }
  for (const std::string& path : options["--device"]) {
    append(words, {"--dev-bind-try", path, path});
  }
  // Some programs open these as they open a file.
  for (const auto& [name, number] : {std::pair("stdin", "0"), {"stdout", "1"}, {"stderr", "2"}}) {
    append(words,
           {"--symlink", std::string("/proc/self/fd/") + number, std::string("/dev/") + name});
  }
  append(words, {"--bind", folder, folder, "--chdir", folder, "--remount-ro", "/"});
  for (const std::string& variable : options["--set"]) {
    const std::size_t sign = variable.find('=');
    append(words, {"--setenv", variable.substr(0, sign), variable.substr(sign + 1)});
  }
  words.emplace_back("--");
  append(words, command);
  becomeCommand(words, {});
}

// Root keeps its name, and loses its powers.
bool dropCapabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  return syscall(SYS_capset, &header, none.data()) == 0;
}

void enterByLandlock(Options& options, const Words& command) {
  std::vector<Path> readable(options["--read"].begin(), options["--read"].end());
  readable.insert(readable.end(), std::begin(kSystemFacts), std::end(kSystemFacts));
  std::vector<Path> writable(options["--device"].begin(), options["--device"].end());
  writable.emplace_back(options["--folder"].at(0));
  // NVIDIA's driver does not start unless it can name its threads there. While it is open, Linux
  // keeps the entries of /proc that the rules refer to.
  writable.emplace_back("/proc/self/task");
  if (open("/proc/self/task", O_PATH) >= 0 && allowOnlyFiles(readable, writable) &&
      dropCapabilities() && limitSystemCalls())
    becomeCommand(command, options["--set"]);
}

int enterSandbox(const Words& words) {
  Options options;
  std::size_t next = 0;
  for (; words.at(next) != "--"; next += 2) {
    options[words[next]].push_back(words.at(next + 1));
  }
  const Words command(words.begin() + static_cast<std::ptrdiff_t>(next) + 1, words.end());
  closeDescriptorsFrom(kChannelDescriptor + (options.contains("--keep") ? 1 : 0));
  const rlimit files{kMostOpenFiles, kMostOpenFiles};
  setrlimit(RLIMIT_NOFILE, &files);
  // If the computer runs out of memory before the limit is noticed, this is the one to end.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  options.contains("--bubblewrap") ? enterByBubblewrap(options, command)
                                   : enterByLandlock(options, command);
  std::perror("warpbook_sandbox");
  return kCouldNotConfine;
}

}  // namespace
}  // namespace warpbook::process

int main(int count, char** words) {
  return warpbook::process::enterSandbox({words + 1, words + count});
}
