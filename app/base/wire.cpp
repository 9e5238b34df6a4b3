#include "base/wire.hpp"

#include <charconv>

namespace warpbook::wire {

// Each string is its length, a colon and its bytes. A full stop ends the list.
std::string pack(const Message& message) {
  std::string bytes;
  for (const std::string& piece : message) {
    bytes += std::to_string(piece.size()) + ":";
    bytes += piece;
  }
  return bytes + ".";
}

std::optional<Message> unpack(std::string_view bytes) {
  std::vector<std::string_view> pieces;
  while (!bytes.starts_with('.')) {
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), length);
    bytes.remove_prefix(end - bytes.data());
    if (error != std::errc() || !bytes.starts_with(':') || length >= bytes.size())
      return std::nullopt;
    pieces.push_back(bytes.substr(1, length));
    bytes.remove_prefix(1 + length);
  }
  return Message(pieces.begin(), pieces.end());
}

}  // namespace warpbook::wire
