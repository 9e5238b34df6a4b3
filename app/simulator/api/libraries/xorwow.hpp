// cuRAND's default generator, as its host API uses it: 4,096 sequences of Marsaglia's xorwow, 2^67
// numbers apart, which take turns to give each result.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace warpbook::simulator {

class XorwowGenerator {
 public:
  static constexpr std::size_t kSequences = 4096;

  // `offset` counts the 32-bit numbers that are skipped.
  XorwowGenerator(std::uint64_t seed, std::uint64_t offset);

  void fillBits(std::span<std::uint32_t> values);
  // Above 0, and up to 1.
  void fillUniform(std::span<float> values);
  void fillUniform(std::span<double> values);
  // An even number of them.
  void fillNormal(std::span<float> values, float mean, float deviation);
  void fillNormal(std::span<double> values, double mean, double deviation);

 private:
  struct Sequence {
    std::array<std::uint32_t, 5> shifted{};
    std::uint32_t counter = 0;

    std::uint32_t next();
    double nextDouble();
  };

  Sequence& takeTurn() { return sequences_[turn_++ % kSequences]; }

  std::vector<Sequence> sequences_;
  std::uint64_t turn_;
};

}  // namespace warpbook::simulator
