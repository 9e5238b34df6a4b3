// Tells the runner how far a launch has come, and tells the user early if the run will be long.
#pragma once

#include <chrono>
#include <string>

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// Lasts as long as the launch runs.
class Pace {
 public:
  // Sets the launch's `progress`.
  Pace(const Device& device, std::string kernel, LaunchSettings& launch);
  Pace(const Pace&) = delete;
  Pace& operator=(const Pace&) = delete;
  ~Pace();

 private:
  using Clock = std::chrono::steady_clock;

  void hear(std::uint64_t done, std::uint64_t total);
  [[nodiscard]] double secondsSoFar() const;
  void warnIfLong(double seconds) const;

  const Device& device_;
  std::string kernel_;
  LaunchSettings& launch_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point due_;
};

}  // namespace warpbook::simulator
