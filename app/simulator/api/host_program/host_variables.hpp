// Finds the host's variable that an address is in. Call it with the device's lock held.
#pragma once

#include <optional>
#include <string>

#include "simulator/api/host_program/host_declarations.hpp"

namespace warpbook::simulator {

struct HostVariable {
  std::string name;
  HostType type = HostType::Scalar;
  std::uint64_t start = 0;
  std::uint64_t bytes = 0;
};

// A static variable, or a local one of a function that this thread is in.
std::optional<HostVariable> hostVariableAt(std::uint64_t address);

}  // namespace warpbook::simulator
