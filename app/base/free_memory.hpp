// How much memory this computer has left for us.
#pragma once

#include <cstdint>
#include <optional>

#include "base/files.hpp"

namespace warpbook {

// What the system has available, or less if a control group of ours has a limit, as under Slurm or
// in a container. Nothing if it does not say. `root` holds proc/ and sys/.
std::optional<std::uint64_t> spareMemory(const Path& root = "/");

}  // namespace warpbook
