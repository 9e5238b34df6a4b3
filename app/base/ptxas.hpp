// Runs NVIDIA's assembler from inside a CUDA program: the one in WARPBOOK_PTXAS, or else on PATH.
#pragma once

#include <spawn.h>
#include <sys/wait.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "base/memory_file.hpp"

namespace warpbook {

struct PtxasOutput {
  std::string machineCode;  // a cubin, or nothing if it failed
  std::string log;
};

inline PtxasOutput runPtxas(std::string_view ptx, std::vector<std::string> words) {
  const char* chosen = std::getenv("WARPBOOK_PTXAS");
  words.insert(words.begin(), {chosen != nullptr ? chosen : "ptxas",
                               "--output-file=/proc/self/fd/3", "/proc/self/fd/0"});
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) {
    arguments[index] = words[index].data();
  }
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("LD_PRELOAD=")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);

  const MemoryFile source(ptx);
  const MemoryFile log;
  const MemoryFile machineCode;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, source.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, machineCode.descriptor(), 3);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), variables.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {"", words[0] + ": " + std::strerror(error)};
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return {status == 0 ? machineCode.contents() : "", log.contents()};
}

}  // namespace warpbook
