// Tells a cache's file from a damaged one. Such files are not synced to the disk, so after a power
// cut they may hold anything. Another build may compute other checksums, which only costs a miss.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warpbook {

// Decimal digits.
inline std::string checksumOf(std::string_view bytes) {
  return std::to_string(std::hash<std::string_view>{}(bytes));
}

// A line with the checksum, and then the bytes.
inline std::string withChecksum(std::string_view bytes) {
  return (checksumOf(bytes) + '\n').append(bytes);
}

// The bytes after that line, if it is their checksum.
inline std::optional<std::string_view> verifiedBytes(std::string_view file) {
  const std::size_t end = file.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view bytes = file.substr(end + 1);
  return file.substr(0, end) == checksumOf(bytes) ? std::optional(bytes) : std::nullopt;
}

}  // namespace warpbook
