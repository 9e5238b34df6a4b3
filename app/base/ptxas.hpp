// Runs NVIDIA's assembler from inside a CUDA program: the one in WARPBOOK_PTXAS, or else on PATH.
#pragma once

#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "base/memory_file.hpp"
#include "base/spawn.hpp"

namespace warpbook {

struct PtxasOutput {
  std::string machineCode;  // a cubin, or nothing if it failed
  std::string log;
};

inline PtxasOutput runPtxas(std::string_view ptx, std::vector<std::string> words) {
  const char* chosen = std::getenv("WARPBOOK_PTXAS");
  words.insert(words.begin(), {chosen != nullptr ? chosen : "ptxas",
                               "--output-file=/proc/self/fd/3", "/proc/self/fd/0"});
  const MemoryFile source(ptx);
  const MemoryFile log;
  const MemoryFile machineCode;
  const Spawned child = spawn({.arguments = words,
                               .environment = {{"LD_PRELOAD", ""}},
                               .descriptors = {source.descriptor(), log.descriptor(),
                                               log.descriptor(), machineCode.descriptor()}});
  if (child.error != 0) return {"", words[0] + ": " + std::strerror(child.error)};
  return {waitForChild(child.id) == 0 ? machineCode.contents() : "", log.contents()};
}

}  // namespace warpbook
