// An array as a row of cells, one for each number in it, and those numbers as text.
#pragma once

#include <string>

#include "xray/replay.hpp"

namespace warpbook::xray {

// Cells are numbered from the array's first byte, and go on past both of its ends.
std::int64_t cellAt(const Trace::Array& array, std::int64_t offset);
std::int64_t cellCount(const Trace::Array& array);
std::int64_t offsetOf(const Trace::Array& array, std::int64_t cell);
const report::Field& fieldOf(const Trace::Array& array, std::int64_t cell);

// What follows the array's name in the source: "[5]", "[2][7]" or "[5].x".
std::string subscriptOf(const Trace::Array& array, std::int64_t cell);

// With at most so many significant digits, if it is a floating-point number.
std::string numberText(std::uint64_t bits, report::Scalar type, int digits = 6);

// Empty unless the cell's value is known. `reader` is as for Replay::contentOf.
std::string cellText(const Replay& replay, std::uint32_t array, std::int64_t cell, int digits = 6,
                     const Trace::Request* reader = nullptr);

}  // namespace warpbook::xray
