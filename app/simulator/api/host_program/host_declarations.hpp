// The local and static variables of the program's host code, as its DWARF describes them.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

namespace warpbook::simulator {

enum class HostType { Array, Pointer, Structure, Scalar };

struct HostDeclaration {
  struct CodeRange {
    std::uint64_t start;
    std::uint64_t end;
  };

  std::string_view name;
  HostType type = HostType::Scalar;
  std::string_view location;  // a DWARF expression
  // Its size is this, times one more than the value of each of these expressions. They are the
  // bounds that are known only at run time, as in `int sums[n]`.
  std::uint64_t bytes = 0;
  std::vector<std::string_view> bounds;
  std::vector<CodeRange> scope;  // in addresses of the file; empty if it is static
};

struct HostDeclarations {
  std::vector<HostDeclaration> locals;
  std::vector<HostDeclaration> statics;
  // Variables and members that are, or whose rows are, arrays as large as a pointer.
  std::set<std::string_view> pointerSizedArrays;
};

// Read on first use. Empty for a program that was not built with -g2 -gdwarf-4.
const HostDeclarations& hostDeclarations();

inline constexpr std::uint8_t kStaticAddress = 0x03;  // begins a static variable's location

}  // namespace warpbook::simulator
