#include "process/detached.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "base/problem.hpp"

namespace warpbook::process {

bool runDetached(std::vector<std::string> arguments, const std::function<bool()>& abandoned) {
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    pointers[index] = arguments[index].data();
  }
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  // In a group of its own, so that Ctrl-C in our terminal does not end it with its unsaved work.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error =
      posix_spawn(&child, pointers[0], &streams, &attributes, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw Problem("process.cannot_start", {arguments[0], std::strerror(error)});

  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (abandoned()) {
      std::thread([child] { waitpid(child, nullptr, 0); }).detach();
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return status == 0;
}

}  // namespace warpbook::process
