// The entries of DWARF's .debug_info, versions 2 to 4, with the attributes that describe variables.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/dwarf/debug_section.hpp"

namespace warpbook::simulator::dwarf {

inline constexpr std::size_t kDebugAddressBytes = 8;
inline constexpr int kLongestChain = 64;  // of types or origins; damaged ones can form a ring
inline constexpr std::uint64_t kAddConstant = 0x23;  // in an expression

struct DebugEntry {
  // DWARF's own numbers. An entry may have any other.
  enum class Tag : std::uint16_t {
    None = 0x00,
    Array = 0x01,
    Class = 0x02,
    Parameter = 0x05,
    Member = 0x0D,
    Pointer = 0x0F,
    Reference = 0x10,
    Structure = 0x13,
    Union = 0x17,
    Subrange = 0x21,
    Function = 0x2E,
    Variable = 0x34,
    RvalueReference = 0x42,
  };

  std::uint64_t position = 0;  // in the section; no entry has 0
  Tag tag{};
  std::string_view name;
  std::uint64_t type = 0;    // the position of another entry
  std::uint64_t origin = 0;  // that of the declaration which this one completes, or inlines
  std::optional<std::uint64_t> bytes;
  std::uint64_t elements = 1;  // of a subrange, or of an array in all its dimensions; 0 if unknown
  // An expression, if the variable is in one place for all of its life. One that moves between
  // registers has instead a list in .debug_loc, which starts at `locationList`.
  std::string_view location;
  std::optional<std::uint64_t> locationList;

  std::optional<std::size_t> parent;  // an index among the entries
  std::size_t end = 0;                // the index after its last descendant, if it has any
  std::uint64_t columns = 0;          // the last dimension of an array that has several
  std::uint64_t encoding = 0;         // of a base type
  std::optional<std::uint64_t> memberOffset;
  int file = 0;  // where it is declared, by the number that .file gives
  int line = 0;
  std::string_view beginLabel;  // of a function's or a block's code
  std::string_view endLabel;

  // These are for host code, where addresses are numbers.
  std::uint64_t codeStart = 0;
  std::uint64_t codeBytes = 0;
  std::optional<std::uint64_t> ranges;  // in .debug_ranges, if the code is not in one piece
  std::string_view bound;               // an expression, if a subrange's last index is no constant
  std::string_view producer;            // of a unit: the compiler and its flags

  [[nodiscard]] bool isAddress() const {
    return tag == Tag::Pointer || tag == Tag::Reference || tag == Tag::RvalueReference;
  }
};

// In order of position. They point into `info`, and into `strings`, which is .debug_str. Throws
// UnreadableDebugInfo.
std::vector<DebugEntry> readDebugEntries(const DebugSection& abbreviations,
                                         const DebugSection& info, std::string_view strings = {});

// Null if none is at that position.
const DebugEntry* entryAt(const std::vector<DebugEntry>& entries, std::uint64_t position);

// nvcc gives a variable of a namespace or a class its mangled name: `_ZN6tables5primeE` is `prime`.
std::string plainName(std::string_view name);

// A size that is too large to be real counts as unknown, which is 0.
std::uint64_t productOfSizes(std::uint64_t first, std::uint64_t second);

}  // namespace warpbook::simulator::dwarf
