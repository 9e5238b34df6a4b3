#include "simulator/checks/bounds.hpp"

namespace warpbook::simulator {
namespace {

// A loop that runs off an array may be looking for something that it will now never find.
constexpr std::uint64_t kMostInABlock = 1 << 22;

}  // namespace

bool BoundsCheck::continuesAfter(const Warp& warp, const Instruction& instruction,
                                 const BadAccess& access) {
  const auto fault = [&] { return accessFault(warp, instruction, access); };
  const bool isOverrun = access.kind == FaultKind::OutOfBounds;
  // A freed or foreign pointer has no array, so all of a kind count as one.
  const void* array = isOverrun ? identityOf(access.array) : &kMostInABlock;
  const Allocation* freed = access.kind == FaultKind::UseAfterFree
                                ? warp.block->launch.memory.releasedNear(access.address)
                                : nullptr;
  findings_.add({findingKindOf(access.kind), lineOf(warp, instruction, warp.frame), 0, array}, warp,
                LaneMask{1} << access.lane, [&] { return fault().message; },
                {freed != nullptr ? &freed->releasedBy : nullptr});
  if (!isOverrun && !fatal) fatal = fault();
  return ++inBlock_ < kMostInABlock;
}

}  // namespace warpbook::simulator
