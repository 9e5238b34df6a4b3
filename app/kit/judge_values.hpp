// The numbers that a case's inputs get: random, or in one of the patterns that chance seldom gives.
#pragma once

#include <random>
#include <vector>

#include "kit/judge.hpp"

namespace kit::detail {

// Between the case's settings, and in the keys of its strings: "ties".
const char* nameOf(Values pattern);

// Puts random values from `least` to `most` into the pattern. For all types but bytes.
template <class T>
std::vector<T> arranged(std::vector<T> values, Values pattern, T least, T most,
                        std::mt19937_64& random);

}  // namespace kit::detail
