// What KernelCompiler and its process say to each other. Each message is CBOR, after its size.
#pragma once

#include <cstdint>
#include <cstring>

#include "base/cbor.hpp"

namespace warpbook::toolchain {

// The option that puts ptxas's count of registers in the log.
inline constexpr const char* kAskForFigures = "--ptxas-options=--verbose";

struct CompilerFile {
  std::string name;
  std::string text;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompilerFile, name, text)

struct CompilerQuestion {
  std::vector<std::string> options;
  std::vector<std::string> instances;  // of kernel templates
  std::vector<CompilerFile> files;     // the one to compile, and then its headers
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompilerQuestion, options, instances, files)

struct CompilerAnswer {
  std::string failure;  // empty unless something but the source is at fault
  std::string log;
  std::string ptx;  // empty if the source has a mistake
  std::string cubin;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompilerAnswer, failure, log, ptx, cubin)

// The size spares the reader from parsing a long message again as each piece of it comes.
inline std::string withSize(std::string_view message) {
  const std::uint64_t size = message.size();
  return std::string(reinterpret_cast<const char*>(&size), sizeof size).append(message);
}

// Nothing until all of it has been received.
inline std::optional<std::string_view> wholeMessageIn(std::string_view received) {
  std::uint64_t size = 0;
  if (received.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, received.data(), sizeof size);
  received.remove_prefix(sizeof size);
  return received.size() < size ? std::nullopt : std::optional(received.substr(0, size));
}

}  // namespace warpbook::toolchain
