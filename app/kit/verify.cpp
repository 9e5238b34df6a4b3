#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>

#include "kit/kit.hpp"
#include "kit/session.hpp"
#include "report/channel.hpp"

namespace kit {
namespace {

constexpr std::size_t kMismatchesShown = 5;

Phrase shown(const auto& value) { return text(value); }
// With all the digits that can tell two of them apart.
Phrase shown(double value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.17g", value);
  return text(std::string(digits.data()));
}

bool isClose(double actual, double expected, double tolerance) {
  if (actual == expected) return true;
  // Asked this way round, so that NaN fails.
  return std::isfinite(expected) &&
         std::abs(actual - expected) <= tolerance * std::max(1.0, std::abs(expected));
}

Phrase describe(float value) {
  return isPoison(value) ? say("verdict.never_written") : text(value);
}
Phrase describe(double value) {
  return std::bit_cast<std::int64_t>(value) == -1 ? say("verdict.never_written") : shown(value);
}
Phrase describe(unsigned char value) {
  return value == kPoison ? say("verdict.maybe_unwritten_byte") : text(value);
}
Phrase describe(unsigned value) {
  return value == 0x01010101U * kPoison ? say("verdict.never_written") : text(value);
}
// Poison is -1, which a kernel may also have worked out.
Phrase describe(int value) {
  return value == -1 ? say("verdict.maybe_never_written") : text(value);
}

std::string subscript(std::size_t index, std::size_t columns) {
  if (columns == 0) return "[" + std::to_string(index) + "]";
  return subscript(index / columns, 0) + subscript(index % columns, 0);
}

template <class T>
Verification compare(const std::string& name, const std::vector<T>& actual,
                     const std::vector<T>& expected, double tolerance, std::size_t columns) {
  Verification result{.what = text(name),
                      .checked = std::max(actual.size(), expected.size()),
                      .tolerance = tolerance};
  for (std::size_t index = 0; index < result.checked; ++index) {
    const bool inActual = index < actual.size();
    const bool inExpected = index < expected.size();
    if (inActual && inExpected && isClose(actual[index], expected[index], tolerance)) continue;
    if (++result.wrong > kMismatchesShown) continue;
    result.firstWrong.push_back({text(name + subscript(index, columns)),
                                 inExpected ? shown(expected[index]) : say("verdict.absent"),
                                 inActual ? describe(actual[index]) : say("verdict.absent")});
  }
  return result;
}

}  // namespace

bool wantsResults() { return !detail::request().extras.sampled; }

bool matches(float actual, float expected, double tolerance) {
  return isClose(actual, expected, tolerance);
}

template <class T>
bool detail::verifyArray(const std::string& name, const std::vector<T>& actual,
                         const std::vector<T>& expected, double tolerance, std::size_t columns) {
  return verify(compare(name, actual, expected, tolerance, columns));
}

template bool detail::verifyArray(const std::string&, const std::vector<float>&,
                                  const std::vector<float>&, double, std::size_t);
template bool detail::verifyArray(const std::string&, const std::vector<double>&,
                                  const std::vector<double>&, double, std::size_t);
template bool detail::verifyArray(const std::string&, const std::vector<int>&,
                                  const std::vector<int>&, double, std::size_t);
template bool detail::verifyArray(const std::string&, const std::vector<unsigned>&,
                                  const std::vector<unsigned>&, double, std::size_t);
template bool detail::verifyArray(const std::string&, const std::vector<unsigned char>&,
                                  const std::vector<unsigned char>&, double, std::size_t);

bool verify(const std::string& name, const std::vector<float>& actual,
            const std::vector<float>& expected, double tolerance, std::size_t columns) {
  return detail::verifyArray(name, actual, expected, tolerance, columns);
}

bool verify(const std::string& name, const std::vector<unsigned>& actual,
            const std::vector<unsigned>& expected) {
  return detail::verifyArray(name, actual, expected);
}

bool verify(const std::string& name, const std::vector<int>& actual,
            const std::vector<int>& expected) {
  return detail::verifyArray(name, actual, expected);
}

bool verify(const Verification& verification) {
  if (!wantsResults()) return true;
  warpbook::report::channel::send(verification);
  return verification.checked > 0 && verification.wrong == 0;
}

}  // namespace kit
