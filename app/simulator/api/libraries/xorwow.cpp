#include "simulator/api/libraries/xorwow.hpp"

#include <cmath>
#include <numbers>

namespace warpbook::simulator {
namespace {

constexpr std::size_t kStateBits = 160;
constexpr int kLogOfDistance = 67;
constexpr std::uint32_t kCounterStep = 362437;

using Words = std::array<std::uint32_t, 5>;

Words stepped(const Words& words) {
  const std::uint32_t mixed = words[0] ^ words[0] >> 2;
  return {words[1], words[2], words[3], words[4], words[4] ^ words[4] << 4 ^ mixed ^ mixed << 1};
}

// A step only shifts and xors, so any number of them is known by what it makes of each single bit.
class Leap {
 public:
  Leap() {
    for (std::size_t bit = 0; bit < kStateBits; ++bit) {
      ofBits_[bit][bit / 32] = 1U << bit % 32;
      ofBits_[bit] = stepped(ofBits_[bit]);
    }
  }

  [[nodiscard]] Words from(const Words& words) const {
    Words result{};
    for (std::size_t bit = 0; bit < kStateBits; ++bit) {
      const std::uint32_t mask = 0 - (words[bit / 32] >> bit % 32 & 1);
      for (std::size_t word = 0; word < result.size(); ++word) {
        result[word] ^= ofBits_[bit][word] & mask;
      }
    }
    return result;
  }

  void goTwiceAsFar() {
    const Leap once = *this;
    for (Words& words : ofBits_) {
      words = once.from(words);
    }
  }

 private:
  std::array<Words, kStateBits> ofBits_{};
};

float fractionOf(std::uint32_t bits) { return static_cast<float>(bits) * 0x1p-32F + 0x1p-33F; }

}  // namespace

std::uint32_t XorwowGenerator::Sequence::next() {
  shifted = stepped(shifted);
  counter += kCounterStep;
  return shifted[4] + counter;
}

double XorwowGenerator::Sequence::nextDouble() {
  const std::uint64_t low = next();
  return static_cast<double>(low ^ std::uint64_t{next()} << 21) * 0x1p-53 + 0x1p-54;
}

// Marsaglia's own start, scrambled with the seed as cuRAND does it.
XorwowGenerator::XorwowGenerator(std::uint64_t seed, std::uint64_t offset)
    : turn_(offset % kSequences) {
  const std::uint32_t low = (static_cast<std::uint32_t>(seed) ^ 0xAAD26B49) * 1099087573;
  const std::uint32_t high = (static_cast<std::uint32_t>(seed >> 32) ^ 0xF7DCEFDD) * 2591861531;
  const std::uint64_t rounds = offset / kSequences;
  Sequence sequence{
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
      6615241 + low + high + static_cast<std::uint32_t>(rounds) * kCounterStep};
  Leap leap;
  for (int power = 0; power < kLogOfDistance; ++power, leap.goTwiceAsFar()) {
    if (power < 64 && (rounds >> power & 1) != 0) sequence.shifted = leap.from(sequence.shifted);
  }
  for (; sequences_.size() < kSequences; sequence.shifted = leap.from(sequence.shifted)) {
    sequences_.push_back(sequence);
    if (sequences_.size() <= turn_) sequences_.back().next();
  }
}

void XorwowGenerator::fillBits(std::span<std::uint32_t> values) {
  for (std::uint32_t& value : values) {
    value = takeTurn().next();
  }
}

void XorwowGenerator::fillUniform(std::span<float> values) {
  for (float& value : values) {
    value = fractionOf(takeTurn().next());
  }
}

void XorwowGenerator::fillUniform(std::span<double> values) {
  for (double& value : values) {
    value = takeTurn().nextDouble();
  }
}

// By Box and Muller. A card's sine is an approximate one, so the last digits differ.
void XorwowGenerator::fillNormal(std::span<float> values, float mean, float deviation) {
  for (std::size_t index = 0; index + 1 < values.size(); index += 2) {
    Sequence& sequence = takeTurn();
    const float radius = std::sqrt(-2 * std::log(fractionOf(sequence.next())));
    const float angle = 2 * std::numbers::pi_v<float> * fractionOf(sequence.next());
    values[index] = mean + deviation * radius * std::sin(angle);
    values[index + 1] = mean + deviation * radius * std::cos(angle);
  }
}

void XorwowGenerator::fillNormal(std::span<double> values, double mean, double deviation) {
  for (std::size_t index = 0; index + 1 < values.size(); index += 2) {
    Sequence& sequence = takeTurn();
    const double radius = std::sqrt(-2 * std::log(sequence.nextDouble()));
    const double angle = 2 * std::numbers::pi * sequence.nextDouble();
    values[index] = mean + deviation * radius * std::sin(angle);
    values[index + 1] = mean + deviation * radius * std::cos(angle);
  }
}

}  // namespace warpbook::simulator
