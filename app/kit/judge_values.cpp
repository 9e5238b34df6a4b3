#include "kit/judge_values.hpp"

#include <algorithm>
#include <array>

namespace kit::detail {
namespace {

// Whatever the seed, the first runs are of each choice in turn, two elements long.
template <class T>
void fillWithRuns(std::vector<T>& values, const std::array<T, 4>& choices,
                  std::mt19937_64& random) {
  constexpr std::size_t kLongestRun = 3;
  const std::size_t first = random() % choices.size();
  for (std::size_t start = 0, run = 0; start < values.size(); ++run) {
    const bool isFixed = run < choices.size();
    const T value = choices.at((isFixed ? first + run : random()) % choices.size());
    const std::size_t length =
        std::min(isFixed ? 2 : 1 + random() % kLongestRun, values.size() - start);
    std::fill_n(&values[start], length, value);
    start += length;
  }
}

}  // namespace

const char* nameOf(Values pattern) {
  constexpr std::array kNames = {"random", "ties",     "rising", "falling",
                                 "least",  "greatest", "zero"};
  return kNames.at(static_cast<std::size_t>(pattern));
}

template <class T>
std::vector<T> arranged(std::vector<T> values, Values pattern, T least, T most,
                        std::mt19937_64& random) {
  if (values.empty()) return values;
  const T zero = std::max(least, std::min(T{0}, most));
  switch (pattern) {
    case Values::Random:
      break;
    case Values::Ties:
      fillWithRuns<T>(values, {least, most, zero, values.front()}, random);
      break;
    case Values::Rising:
    case Values::Falling:
      std::ranges::sort(values);
      values.front() = least;
      values.back() = most;
      if (pattern == Values::Falling) std::ranges::reverse(values);
      break;
    case Values::Least:
      std::ranges::fill(values, least);
      break;
    case Values::Greatest:
      std::ranges::fill(values, most);
      break;
    case Values::Zero:
      std::ranges::fill(values, zero);
      break;
  }
  return values;
}

template std::vector<float> arranged(std::vector<float>, Values, float, float, std::mt19937_64&);
template std::vector<double> arranged(std::vector<double>, Values, double, double,
                                      std::mt19937_64&);
template std::vector<int> arranged(std::vector<int>, Values, int, int, std::mt19937_64&);
template std::vector<unsigned> arranged(std::vector<unsigned>, Values, unsigned, unsigned,
                                        std::mt19937_64&);

}  // namespace kit::detail
