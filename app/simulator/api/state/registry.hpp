// The kernels and variables that came with the program, by the host address that stands for each.
#pragma once

#include <cuda.h>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace warpbook::simulator {

struct FatBinary {
  const void* wrapper = nullptr;
  CUmodule module = nullptr;
};

// Its lock is taken after the device's, if both are.
struct Registry {
  struct Entry {
    FatBinary* binary = nullptr;
    const char* name = nullptr;
    std::size_t bytes = 0;  // of a variable
  };
  std::recursive_mutex mutex;
  std::map<const void*, Entry> kernels;
  std::map<const void*, Entry> variables;
  std::map<void**, Entry> managed;
};

Registry& registry();

// The source name of the __device__ or __constant__ variable whose shadow variable on the host
// holds this address.
std::optional<std::string> variableShadowedAt(std::uint64_t hostAddress);

}  // namespace warpbook::simulator
