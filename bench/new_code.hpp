// A kernel file as it is after an edit that no cache has seen, not even the driver's.
#pragma once

#include <random>
#include <string>

namespace warpbook::testing {

// Each kernel gets a condition that is never true, with new numbers in it.
inline std::string withNewCode(std::string text) {
  static std::random_device random;
  const std::string line = " if (gridDim.z == " + std::to_string(2 + random() % 65000) +
                           " && gridDim.y == " + std::to_string(random() % 65000) + ") return;";
  for (auto at = text.find("__global__"); at != text.npos; at = text.find("__global__", at + 1)) {
    text.insert(text.find('{', at) + 1, line);
  }
  return text;
}

}  // namespace warpbook::testing
