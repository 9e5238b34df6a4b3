// A program of the user's own, such as their editor, which unlike any other child may outlive us.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace warpbook::process {

// The first argument is the program's path, and no shell reads any of them. Waits until it ends,
// and returns false if it failed; or until `abandoned`, and leaves it running. Throws Problem.
bool runDetached(const std::vector<std::string>& arguments, const std::function<bool()>& abandoned);

}  // namespace warpbook::process
