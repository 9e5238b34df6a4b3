#include "base/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace warpbook {
namespace {

std::vector<std::string> environmentWith(const std::map<std::string, std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains(std::string(*entry, std::strcspn(*entry, "="))))
      entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) entries.emplace_back(name).append("=").append(value);
  }
  return entries;
}

Spawned spawnDirectly(const SpawnOptions& options, char** arguments, char** environment) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < std::ssize(options.descriptors); ++number) {
    if (options.descriptors[number] != kInheritedDescriptor)
      posix_spawn_file_actions_adddup2(&actions, options.descriptors[number], number);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options.ownProcessGroup) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  Spawned child;
  child.error =
      posix_spawnp(&child.id, arguments[0], &actions, &attributes, arguments, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return child;
}

// Between fork and exec in a threaded program: system calls only. Returns only if it fails.
void becomeProgram(const SpawnOptions& options, char** arguments, char** environment) {
  if (options.ownProcessGroup) setpgid(0, 0);
  if (!options.prepareChild()) return;
  for (int number = 0; number < std::ssize(options.descriptors); ++number) {
    if (options.descriptors[number] != kInheritedDescriptor)
      dup2(options.descriptors[number], number);
  }
  execve(arguments[0], arguments, environment);
}

Spawned spawnByFork(const SpawnOptions& options, char** arguments, char** environment) {
  // The child writes its errno to this pipe. A successful exec closes it unwritten.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {.error = errno};
  const int clearOfStreams =
      fcntl(ends[1], F_DUPFD_CLOEXEC, static_cast<int>(options.descriptors.size()));
  Spawned child{.id = clearOfStreams < 0 ? -1 : fork()};
  if (child.id < 0) child.error = errno;
  if (child.id == 0) {
    becomeProgram(options, arguments, environment);
    const int error = errno;
    _exit(write(clearOfStreams, &error, sizeof error) < 0 ? 126 : 127);
  }
  close(ends[1]);
  if (clearOfStreams >= 0) close(clearOfStreams);
  if (child.id > 0 && TEMP_FAILURE_RETRY(read(ends[0], &child.error, sizeof child.error)) > 0) {
    waitForChild(child.id);
    child = {.error = child.error != 0 ? child.error : ECHILD};
  }
  close(ends[0]);
  return child;
}

}  // namespace

std::vector<char*> nullTerminatedPointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t index = 0; index < strings.size(); ++index) {
    pointers[index] = strings[index].data();
  }
  return pointers;
}

Spawned spawn(SpawnOptions options) {
  std::vector<std::string> variables = environmentWith(options.environment);
  std::vector<char*> arguments = nullTerminatedPointers(options.arguments);
  std::vector<char*> environment = nullTerminatedPointers(variables);
  return options.prepareChild ? spawnByFork(options, arguments.data(), environment.data())
                              : spawnDirectly(options, arguments.data(), environment.data());
}

int waitForChild(pid_t child) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return status;
}

}  // namespace warpbook
