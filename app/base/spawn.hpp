// The one place that starts a program. No shell is involved. It is also used inside CUDA programs
// and by exported lessons, so it needs nothing else of Warpbook's.
#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace warpbook {

// In SpawnOptions::descriptors: the child has this stream as we do.
inline constexpr int kInheritedDescriptor = -1;

struct SpawnOptions {
  std::vector<std::string> arguments;              // the first is the program's path
  std::map<std::string, std::string> environment;  // on top of ours; an empty value removes one
  // Ours that become the child's 0, 1, 2 and so on, in that order. None of them may be a number
  // that an earlier one has taken.
  std::vector<int> descriptors;
  bool ownProcessGroup = false;
  // Runs in the child before the program does, and so may make system calls only. It returns false
  // to give up, with errno set. This needs a fork, which a large process cannot afford. Without it
  // nothing is copied, and a program with a bare name is also sought on PATH.
  std::function<bool()> prepareChild;
};

struct Spawned {
  pid_t id = -1;
  int error = 0;  // errno's value, if the program could not be started
};

Spawned spawn(SpawnOptions options);

// As `execve` takes them. They point into the strings.
std::vector<char*> nullTerminatedPointers(std::vector<std::string>& strings);

// Waits for a child's end, and returns its status as waitpid gives it.
int waitForChild(pid_t child);

}  // namespace warpbook
