// The card that is simulated: its properties and the constants of its time model.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace warpbook::simulator {

struct Profile {
  std::string name;
  // Properties go by their names in cudaDeviceProp. A nested key is joined with dots.
  std::map<std::string, double, std::less<>> numbers;

  // These throw std::runtime_error if the key is missing.
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] std::int64_t integer(std::string_view key) const;
  [[nodiscard]] int capability() const;  // 90 for sm_90
};

// Throws std::runtime_error if the file is missing or malformed.
Profile readProfile(const std::string& path);

}  // namespace warpbook::simulator
