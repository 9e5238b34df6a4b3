// The words of PTX that every part of the simulator uses: types and state spaces.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include "simulator/types/errors.hpp"
#include "simulator/types/sizes.hpp"

namespace warpbook::simulator {

enum class Kind : std::uint8_t {
  Bits,
  Unsigned,
  Signed,
  Float,
  Predicate,
  // The small floating-point formats. A type of twice their size, such as .f16x2, holds a pair.
  Half,
  Brain,   // bf16
  Tensor,  // tf32
  E4M3,
  E5M2,
};

struct Type {
  Kind kind = Kind::Bits;
  std::uint8_t bytes = 4;  // 0 for a predicate

  bool operator==(const Type&) const = default;
};

inline constexpr Type kPredicate{Kind::Predicate, 0};
inline constexpr Type kU32{Kind::Unsigned, 4};
inline constexpr Type kS32{Kind::Signed, 4};
inline constexpr Type kU64{Kind::Unsigned, 8};
inline constexpr Type kF32{Kind::Float, 4};
inline constexpr Type kF64{Kind::Float, 8};

enum class Space : std::uint8_t { Generic, Global, Shared, Local, Constant, Parameter, Register };

inline bool isInteger(Type type) { return type.kind < Kind::Float; }
inline bool isSmallFloat(Type type) { return type.kind >= Kind::Half; }

// Names come without their dot.
std::optional<Type> typeNamed(std::string_view name);
std::optional<Space> spaceNamed(std::string_view name);

// Keeps the low bytes of a value and extends them to 64 bits, with their sign if the type has one.
inline std::uint64_t extend(std::uint64_t bits, Type type) {
  const int spare = 64 - 8 * type.bytes;
  if (type.kind == Kind::Signed) return static_cast<std::int64_t>(bits << spare) >> spare;
  return bits << spare >> spare;
}

}  // namespace warpbook::simulator
