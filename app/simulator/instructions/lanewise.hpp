// Makes a handler for a whole warp out of a plain function of one thread's values.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include "simulator/instructions/instructions.hpp"
#include "simulator/machine/rows.hpp"

namespace warpbook::simulator {

// How a value of this type lies in a row.
template <class T>
using Cell = std::conditional_t<(sizeof(T) < 4), std::uint32_t, T>;

template <class T>
constexpr Type typeOf() {
  if (std::is_same_v<T, bool>) return kPredicate;
  if (std::is_floating_point_v<T>) return {Kind::Float, sizeof(T)};
  return {std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned, sizeof(T)};
}

// The values of one source operand. A predicate reads as bool.
template <class T>
struct Source {
  Source(const Warp& warp, Operand operand) : row(warp.row<Cell<T>>(operand)) {}
  T operator[](int lane) const { return static_cast<T>(row[lane]); }
  const Row<Cell<T>>& row;
};

template <>
struct Source<bool> {
  Source(const Warp& warp, Operand operand) : mask(warp.predicate(operand)) {}
  bool operator[](int lane) const { return (mask & kLaneBits[lane]) != 0; }
  LaneMask mask;
};

// The card gives one and the same NaN for every single-precision operation.
template <class T>
T canonical(T value) {
  if constexpr (std::is_same_v<T, float>) {
    return std::isnan(value) ? std::bit_cast<float>(0x7FFFFFFF) : value;
  } else {
    return value;
  }
}

template <auto Operation, class Signature = decltype(Operation)>
struct Lanewise;

// The operation also runs on the leftovers in idle lanes, so it must be safe for any values.
template <auto Operation, class Result, class... Sources>
struct Lanewise<Operation, Result (*)(Sources...)> {
  template <std::size_t... Index>
  static void apply(Warp& warp, const Instruction& instruction, LaneMask lanes,
                    std::index_sequence<Index...> /*sources*/) {
    const auto compute = [&](const Source<Sources>... sources) {
      computeRow<Cell<Result>>(warp, instruction.results[0], lanes,
                               [&](int lane) { return canonical(Operation(sources[lane]...)); });
    };
    compute(Source<Sources>(warp, instruction.sources[Index])...);
  }

  static void plain(Warp& warp, const Instruction& instruction, LaneMask lanes) {
    apply(warp, instruction, lanes, std::index_sequence_for<Sources...>());
  }

  static void addOperands(Decoder& decoder, Type actual) {
    // Integer types also stand for raw bits, which the statement may call floats.
    const auto declared = [&](Type type) {
      return actual.kind == Kind::Float && type.bytes == actual.bytes ? actual : type;
    };
    decoder.addOperands(declared(typeOf<Result>()), {declared(typeOf<Sources>())...});
  }
};

template <auto Operation>
WARPBOOK_VECTORISED void vectorised(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Lanewise<Operation>::plain(warp, instruction, lanes);
}

// Decodes "result, source, ..." by the operation's own signature, and makes it the handler.
template <auto Operation>
void bind(Decoder& decoder, Type actual = {}) {
  Lanewise<Operation>::addOperands(decoder, actual);
  decoder.instruction.handler = vectorised<Operation>;
}

// The same with no second copy, for an operation that is rare or does not vectorise.
template <auto Operation>
void bindPlain(Decoder& decoder) {
  Lanewise<Operation>::addOperands(decoder, {});
  decoder.instruction.handler = Lanewise<Operation>::plain;
}

// These call `use` with a value of the C++ type that matches, or refuse the statement.
template <class Use>
void withUnsigned(Decoder& decoder, Type type, const Use& use) {
  if (type.bytes == 2) return use(std::uint16_t{});
  if (type.bytes == 4) return use(std::uint32_t{});
  if (type.bytes == 8) return use(std::uint64_t{});
  decoder.refuse();
}

template <class Use>
void withInteger(Decoder& decoder, Type type, const Use& use) {
  if (!isInteger(type)) decoder.refuse();
  withUnsigned(decoder, type, [&]<class T>(T value) {
    if (type.kind == Kind::Signed) return use(std::make_signed_t<T>{});
    use(value);
  });
}

template <class Use>
void withFloat(Decoder& decoder, Type type, const Use& use) {
  if (type == kF32) return use(float{});
  if (type == kF64) return use(double{});
  decoder.refuse();
}

}  // namespace warpbook::simulator
