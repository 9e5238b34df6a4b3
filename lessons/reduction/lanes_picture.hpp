// Which threads of a block work in each round. The kernels keep no
// notes, which would slow them, so this follows their conditions.
#pragma once

#include "kit/kit.hpp"

inline constexpr int kLanes = 32;
inline constexpr int kWarpsShown = 8;  // more would crowd the rows

struct Round {
  int gap;
  // Every `step`th thread below `end` adds.
  int step;
  int end;
  // In a shuffle they all add, but only the lanes below `gap` make
  // sums that lane 0 will come to need.
  bool shuffle = false;

  bool adds(int thread) const {
    return thread < end && thread % step == 0;
  }
  bool matters(int thread) const {
    return adds(thread) && (!shuffle || thread % kLanes < gap);
  }
  int lanesAdding(int warp) const {
    int lanes = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      lanes += adds(warp * kLanes + lane) ? 1 : 0;
    }
    return lanes;
  }
};

inline std::vector<Round> roundsOf(const std::string& variant,
                                   int threads) {
  std::vector<Round> rounds;
  if (variant == "interleaved") {
    for (int gap = 1; gap < threads; gap *= 2) {
      rounds.push_back({gap, 2 * gap, threads});
    }
  } else if (variant == "sequential") {
    for (int gap = threads / 2; gap > 0; gap /= 2) {
      rounds.push_back({gap, 1, gap});
    }
  } else {
    for (const int end : {threads, kLanes}) {
      for (int gap = kLanes / 2; gap > 0; gap /= 2) {
        rounds.push_back({gap, 1, end, true});
      }
    }
  }
  return rounds;
}

inline kit::Cells::Cell laneCell(const Round& round, int lane) {
  if (!round.adds(lane)) return {.tone = kit::Tone::Idle};
  if (!round.matters(lane))
    return {.hint = kit::say("hint.unused", lane)};
  return {.group = 0,
          .hint = kit::say("hint.lane", lane, lane + round.gap)};
}

inline void showLanes(const std::string& variant, int threads) {
  kit::Cells cells;
  int turns = 0;
  const std::vector<Round> rounds = roundsOf(variant, threads);
  for (const Round& round : rounds) {
    kit::Cells::Row row{kit::say("lanes.gap", round.gap)};
    for (int lane = 0; lane < kLanes; ++lane) {
      row.cells.push_back(laneCell(round, lane));
    }
    row.cells.push_back({.tone = kit::Tone::Gap, .width = 2});
    for (int warp = 0; warp < threads / kLanes; ++warp) {
      const int lanes = round.lanesAdding(warp);
      turns += lanes > 0 ? 1 : 0;
      if (warp >= kWarpsShown) continue;
      row.cells.push_back(
          {.group = 1,
           .tone = lanes > 0 ? kit::Tone::Plain : kit::Tone::Idle,
           .hint = kit::say("hint.warp", warp, lanes)});
    }
    cells.rows.push_back(row);
  }
  cells.legend = {{kit::say("legend.lane"), 0},
                  {kit::say("legend.warp", turns), 1}};
  if (rounds[0].shuffle) {
    cells.legend.push_back({kit::say("legend.unused")});
  }
  kit::show({"lanes",
             {},
             kit::say("lanes.caption", threads / kLanes),
             cells});
}
