// A list of strings as one run of bytes, for what JSON cannot carry, such as machine code.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook::wire {

using Message = std::vector<std::string>;

std::string pack(const Message& message);

// Nothing unless the bytes begin with a whole message.
std::optional<Message> unpack(std::string_view bytes);

}  // namespace warpbook::wire
