// The name and the meaning of a status. The two APIs use the same numbers.
#pragma once

namespace warpbook::simulator {

// Null for a number that the API does not have.
const char* findStatusName(int status, bool inRuntime);
const char* statusName(int status, bool inRuntime);

// CUDA's own words for each status that the simulator can give, and the name for any other.
const char* describeStatus(int status, bool inRuntime);

}  // namespace warpbook::simulator
