// The stretches of arrays that are shown beside a warp: what it reads, and what it writes.
#pragma once

#include "xray/replay.hpp"

namespace warpbook::xray {

struct Tape {
  // One cell, or the several that lie unused between two used ones.
  struct Column {
    std::int64_t cell = 0;
    std::int64_t skipped = 0;
  };

  std::uint32_t array = 0;
  std::vector<const Trace::Request*> requests;
  std::vector<Column> columns;
};

struct Tapes {
  std::vector<Tape> tapes;
  bool isNow = false;  // or else they are of the warp's latest such step, or of its first to come
};

enum class Way { Read, Written };

Tapes tapesOf(const Replay& replay, std::uint32_t warp, Way way);

}  // namespace warpbook::xray
