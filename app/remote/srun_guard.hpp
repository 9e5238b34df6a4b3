// Makes an srun behind ssh end with the link. sshd sends no signal to a command that has no
// terminal, and srun reads no input while it waits, so a cancelled job would stay in the queue.
#pragma once

#include <string>
#include <vector>

namespace warpbook::remote {

// Any command but `ssh … srun …` comes back as it is.
std::vector<std::string> withSrunGuard(std::vector<std::string> words);

}  // namespace warpbook::remote
