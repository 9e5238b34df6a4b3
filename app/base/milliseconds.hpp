// The unit of every time limit.
#pragma once

#include <chrono>

namespace warpbook {

using Milliseconds = std::chrono::milliseconds;

}  // namespace warpbook
