// Rounding modes, .ftz and .sat, added around a handler that knows nothing of them.
#pragma once

#include "simulator/instructions/instructions.hpp"

namespace warpbook::simulator {

// Takes them from the statement. Call it before the operands are decoded.
void takeFloatModifiers(Decoder& decoder);

// Wraps the handler if any was taken. The instruction's type and sourceType must be set.
void applyFloatModifiers(Decoder& decoder);

// How min and max choose.
inline constexpr std::uint8_t kChoosesGreater = 1;
inline constexpr std::uint8_t kChoosesNaN = 2;        // .NaN: otherwise a NaN loses to a number
inline constexpr std::uint8_t kChoosesMagnitude = 4;  // .xorsign.abs: the sign is the product's
std::uint8_t takeChoice(Decoder& decoder);
double choose(double left, double right, std::uint8_t choice);

// The bits of a float or a double, with a subnormal number made a zero of the same sign.
std::uint64_t flushed(std::uint64_t bits, Type type);

}  // namespace warpbook::simulator
