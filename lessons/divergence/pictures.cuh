// Block 0, drawn from what its threads noted on the device.
#pragma once

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "kit/kit.hpp"
#include "problem.hpp"

// Visit and Tally come from the kernel files, which host.cu includes.
using Visits = std::vector<Visit>;
using Cell = kit::Cells::Cell;

constexpr int kWarps = kBlock / kWarp;
constexpr int kVisits = 2 * kBlock;

inline std::string hex(unsigned mask) {
  char digits[11];
  std::snprintf(digits, sizeof(digits), "0x%08x", mask);
  return digits;
}

inline bool has(unsigned mask, int lane) {
  return ((mask >> lane) & 1U) != 0;
}

inline Cell idle(const kit::Phrase& text = {}) {
  return {text, -1, kit::Tone::Idle};
}

inline kit::Facts::Item usefulShare(unsigned useful, unsigned paid) {
  return {kit::say("fact.useful"),
          kit::say("percent", 100 * useful / std::max(paid, 1U))};
}

inline kit::Cells::Row maskRow(const kit::Phrase& label, unsigned mask,
                               int group) {
  kit::Cells::Row row{label, std::vector<Cell>(kWarp, idle())};
  for (int lane = 0; lane < kWarp; ++lane) {
    Cell& cell = row.cells[lane];
    if (has(mask, lane)) cell = {.group = group};
    cell.hint = kit::say("hint.lane", lane, hex(mask));
  }
  return row;
}

// A row and a span for each different mask that a job ran with.
inline void showJobs(const Visits& log, const Numbers& values) {
  kit::Cells cells;
  kit::Spans spans{kit::say("axis.cycles")};
  spans.lanes.resize(kWarps);
  unsigned useful = 0;
  // Differences from one reading survive the counter's wrapping.
  const unsigned origin = log[log[0].mask != 0 ? 0 : kBlock].start;
  int earliest = 0;
  for (int warp = 0; warp < kWarps; ++warp) {
    spans.lanes[warp] = kit::say("row.warp", warp);
    for (int job = 0; job < 2; ++job) {
      const std::string name = job == 0 ? "A" : "B";
      unsigned drawn = 0;
      for (int lane = 0; lane < kWarp; ++lane) {
        const Visit& visit = log[job * kBlock + warp * kWarp + lane];
        if (visit.mask == 0 || has(drawn, lane)) continue;
        drawn |= visit.mask;
        kit::Cells::Row row =
            maskRow(kit::say("row.job", warp, name), visit.mask, job);
        for (int other = 0; other < kWarp; ++other) {
          const size_t i = warp * kWarp + other;
          if (!has(visit.mask, other) || i >= values.size()) continue;
          if ((values[i] >= kLarge) == (job == 1)) {
            ++useful;
          } else {
            row.cells[other].tone = kit::Tone::Bad;
          }
        }
        cells.rows.push_back(row);
        const auto start = static_cast<int>(visit.start - origin);
        const auto end = static_cast<int>(visit.end - origin);
        earliest = std::min(earliest, start);
        spans.spans.push_back(
            {warp, static_cast<double>(start), static_cast<double>(end),
             kit::say("span.job", name, __builtin_popcount(visit.mask)),
             kit::text(hex(visit.mask)), job});
      }
    }
  }
  for (kit::Spans::Span& span : spans.spans) {
    span.start -= earliest;
    span.end -= earliest;
  }
  cells.legend = {{kit::say("legend.job", "A"), 0},
                  {kit::say("legend.job", "B"), 1},
                  idle(kit::say("legend.masked")),
                  {kit::say("legend.discarded"), -1, kit::Tone::Bad}};
  const auto passes = static_cast<unsigned>(cells.rows.size());
  const kit::Facts facts{{{kit::say("fact.passes"), kit::text(passes)},
                          usefulShare(useful, passes * kWarp)}};
  kit::show({"lanes", {}, {}, facts});
  kit::show({"lanes", {}, kit::say("caption.masks"), cells});
  kit::show({"warps", {}, kit::say("caption.timeline"), spans, true});
}

// Each lane kept the mask of its own last turn.
inline kit::Cells lastTurns(const Visits& log) {
  constexpr int kRows = 8;
  Visits lanes(log.begin(), log.begin() + kWarp);
  std::sort(lanes.begin(), lanes.end(),
            [](const Visit& left, const Visit& right) {
              return left.turns < right.turns;
            });
  kit::Cells cells;
  unsigned drawn = 0;
  for (int row = 0; row < kRows; ++row) {
    const Visit& visit = lanes[row * (kWarp - 1) / (kRows - 1)];
    if (visit.turns == drawn) continue;
    drawn = visit.turns;
    cells.rows.push_back(
        maskRow(kit::say("row.turn", visit.turns), visit.mask, 0));
  }
  cells.legend = {{kit::say("legend.looping"), 0},
                  idle(kit::say("legend.masked"))};
  return cells;
}

inline void showLoop(const Visits& log) {
  kit::Spans bars{kit::say("axis.turns")};
  bars.lanes.resize(kWarps);
  unsigned useful = 0;
  unsigned paid = 0;
  for (int warp = 0; warp < kWarps; ++warp) {
    unsigned sum = 0;
    unsigned most = 0;
    for (int lane = 0; lane < kWarp; ++lane) {
      sum += log[warp * kWarp + lane].turns;
      most = std::max(most, log[warp * kWarp + lane].turns);
    }
    useful += sum;
    paid += most;
    bars.lanes[warp] = kit::say("row.turns", warp, most);
    if (most == 0) continue;
    const double mean = static_cast<double>(sum) / kWarp;
    const kit::Phrase working = kit::say("span.working");
    const kit::Phrase waiting = kit::say("span.waiting");
    bars.spans.push_back({warp, 0, mean, working, working, 0});
    bars.spans.push_back({warp, mean, static_cast<double>(most),
                          waiting, waiting, 0, kit::Tone::Idle});
  }
  const kit::Facts facts{{{kit::say("fact.turns"), kit::text(paid)},
                          usefulShare(useful, paid * kWarp)}};
  kit::show({"lanes", {}, {}, facts});
  kit::show({"lanes", {}, kit::say("caption.turns"), lastTurns(log)});
  kit::show({"warps", {}, {}, facts});
  kit::show({"warps", {}, kit::say("caption.waiting"), bars});
}

inline void showVotes(const std::vector<Tally>& tallies,
                      const Numbers& values, const Numbers& packed) {
  const int count = std::min(kWarp, static_cast<int>(values.size()));
  const std::vector<Cell> blank(count);
  kit::Cells cells{{{kit::text("in"), blank},
                    {kit::text("votes"), blank},
                    {kit::text("place"), blank},
                    {kit::text("out"), blank}}};
  const auto cell = [](unsigned number, bool lit, int group) {
    return lit ? Cell{kit::text(number), group}
               : idle(kit::text(number));
  };
  for (int lane = 0; lane < count; ++lane) {
    const bool yes = has(tallies[lane].votes, lane);
    cells.rows[0].cells[lane] = cell(values[lane], yes, 1);
    cells.rows[1].cells[lane] = cell(yes ? 1 : 0, yes, 0);
    cells.rows[2].cells[lane] = cell(tallies[lane].place, yes, 2);
    cells.rows[3].cells[lane] =
        cell(packed[lane], packed[lane] != 0, 1);
  }
  kit::show({"lanes", {}, kit::say("caption.pack"), cells});

  kit::Table table{{kit::say("column.warp"), kit::text("`votes`"),
                    kit::text("`any`"), kit::text("`all`")}};
  table.rows.resize(kWarps);
  kit::Cells ballots;
  ballots.rows.resize(kWarps);
  for (int warp = 0; warp < kWarps; ++warp) {
    const Tally& tally = tallies[static_cast<size_t>(warp) * kWarp];
    table.rows[warp] = {kit::text(warp), kit::text(hex(tally.votes)),
                        kit::text(tally.any), kit::text(tally.all)};
    ballots.rows[warp] =
        maskRow(kit::say("row.warp", warp), tally.votes, 0);
  }
  kit::show({"warps", {}, {}, ballots});
  kit::show({"warps", {}, kit::say("caption.votes"), table});
}
