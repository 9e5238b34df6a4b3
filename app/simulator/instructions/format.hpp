// Device printf's formatting. A card hands each conversion to the host's C library, and so does
// this.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook::simulator {

using NextValue = std::function<std::uint64_t(std::uint32_t bytes)>;
using TextAt = std::function<std::string(std::uint64_t address, std::size_t most)>;

// What is not a conversion that CUDA knows, %n and %zu included, is copied as it stands.
std::string formatted(std::string_view pattern, const NextValue& nextValue, const TextAt& textAt);

// One value that a pattern asks for.
struct Wanted {
  std::string spelling;     // "%5.2f"
  std::uint32_t bytes = 0;  // 0 for a conversion that CUDA does not know
  bool isFloat = false;
};

std::vector<Wanted> valuesWantedBy(std::string_view pattern);

}  // namespace warpbook::simulator
