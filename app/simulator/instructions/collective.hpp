// What a check or a trace needs to know of shuffles and votes.
#pragma once

#include <optional>

#include "simulator/machine/warp.hpp"

namespace warpbook::simulator {

enum class Vote : std::uint8_t { All, Any, Uniform, Ballot };  // a vote's Instruction::mode

bool isShuffle(const Instruction& instruction);
bool isVote(const Instruction& instruction);

// What each lane of the group gets, when those in `ayes` say yes.
std::uint32_t resultOf(Vote vote, LaneMask group, LaneMask ayes);

// The lane whose value this one gets. Nothing if that is out of range, and it keeps its own.
std::optional<int> shuffleSource(const Warp& warp, const Instruction& instruction, int lane);

// Of a tile of 8 × 8 halves: movmatrix, or a part of a load or a store.
bool isTranspose(const Instruction& instruction);
// The lane whose register had that half of this lane's.
inline int transposedFrom(int lane, int half) { return (2 * (lane % 4) + half) * 4 + lane / 8; }

}  // namespace warpbook::simulator
