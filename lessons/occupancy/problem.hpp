// The table that the threads walk through, and the CPU's answer.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "kernels/occupancy/walk.cuh"
#include "kit/kit.hpp"

// Each row of 32 entries leads to a random row, in a random order.
// A warp thus stays together, and a hop is one 128-byte request.
inline std::vector<unsigned> makeTable() {
  constexpr unsigned kRows = kPlaces / 32;
  const std::vector<float> dice = kit::randomFloats(kRows, 0, 1e7F, 8);
  std::vector<unsigned> rows(kRows);
  std::iota(rows.begin(), rows.end(), 0U);
  for (unsigned row = kRows - 1; row > 0; --row) {
    std::swap(rows[row], rows[static_cast<unsigned>(dice[row]) % row]);
  }
  std::vector<unsigned> table(kPlaces);
  for (unsigned place = 0; place < kPlaces; ++place) {
    const auto order = static_cast<unsigned>(dice[place / 32]);
    table[place] = rows[place / 32] * 32 + (place ^ order) % 32;
  }
  return table;
}

// Walks with the same start have the same end, so each is taken once.
inline std::vector<unsigned> endsOnHost(
    const std::vector<unsigned>& table, size_t threads, int walks,
    int hops) {
  std::vector<unsigned> places(
      std::min<size_t>(threads * walks, kPlaces));
  std::iota(places.begin(), places.end(), 0U);
  for (int hop = 0; hop < hops; ++hop) {
    for (unsigned& place : places) {
      place = table[place];
    }
  }
  std::vector<unsigned> sums(threads);
  for (int k = 0; k < walks; ++k) {
    for (size_t i = 0; i < threads; ++i) {
      sums[i] += places[(i + k * threads) % kPlaces];
    }
  }
  return sums;
}
