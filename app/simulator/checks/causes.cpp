#include "simulator/checks/causes.hpp"

#include <algorithm>

namespace warpbook::simulator {
namespace {

constexpr std::ptrdiff_t kMostCauses = 256;

bool isSame(const Cause& left, const Cause& right) {
  return left.line == right.line && left.weight == right.weight && left.source == right.source &&
         identityOf(left.array) == identityOf(right.array);
}

std::string keyOf(const Cause& cause) {
  if (cause.source == Cause::Source::AbsentLane) return "absent_lane";
  if (cause.source == Cause::Source::Variable) return "unset_variable";
  if (cause.array.space == Space::Shared) return "unwritten_shared";
  if (cause.isBetweenRows) return "unwritten_padding";
  if (cause.array.space != Space::Local) return "unwritten_global";
  return std::get<std::string>(cause.arrayName).starts_with('.') ? "unset_variable"
                                                                 : "unwritten_local";
}

}  // namespace

std::uint8_t Causes::note(const Cause& cause) {
  if (latest_ <= kNeverWritten || !isSame(causes_[latest_], cause)) {
    const auto found = std::find_if(causes_.begin() + kNeverWritten + 1, causes_.end(),
                                    [&](const Cause& other) { return isSame(other, cause); });
    if (found - causes_.begin() == kMostCauses) return kWritten;
    latest_ = static_cast<std::uint8_t>(found - causes_.begin());
    if (found == causes_.end()) {
      Cause& added = causes_.emplace_back(cause);
      if (added.source == Cause::Source::Memory && added.arrayName == TextOrSite()) {
        added.arrayName = nameOf(cause.array);
      }
    }
  }
  Cause& known = causes_[latest_];
  if (known.block != cause.block) {
    known.index = cause.index;
    known.thread = cause.thread;
    known.block = cause.block;
  }
  return latest_;
}

std::uint8_t Causes::computedFrom(std::uint8_t mark, std::uint32_t line) {
  if (causes_[mark].weight == Cause::Weight::Computed) return mark;
  Cause cause = causes_[mark];
  cause.weight = Cause::Weight::Computed;
  // A variable with no value is not read anywhere in particular, so its first use stands for it.
  if (cause.source == Cause::Source::Variable) cause.line = line;
  return note(cause);
}

void Causes::report(std::uint8_t mark, const Warp& warp, int lane, std::uint32_t line) {
  const Cause& cause = causes_[mark];
  const Launch& launch = warp.block->launch;
  const bool isVariable = cause.source == Cause::Source::Variable;
  const std::uint32_t origin =
      isVariable && cause.weight != Cause::Weight::Computed ? line : cause.line;
  // Thrust and CUB compute on the unused part of a tile, and drop the results.
  const bool inLibrary = origin != 0 && !launch.kernel.lines[origin].isStudents;
  if (inLibrary && cause.array.allocation == nullptr) return;

  const bool isLane = cause.source == Cause::Source::AbsentLane;
  const Findings::Key key{isLane ? FindingKind::WarpMask : FindingKind::UninitializedRead, origin,
                          line != origin ? line : 0,
                          isLane ? &kMostCauses : identityOf(cause.array)};
  findings_.add(key, warp, LaneMask{1} << lane, [&] {
    if (isVariable) return about(warp, lane, keyOf(cause));
    return report::phraseOf(
        "simulator." + keyOf(cause),
        {positionText(cause.thread, launch.block), positionText(cause.block, launch.grid),
         cause.arrayName, std::to_string(cause.index)});
  });
}

}  // namespace warpbook::simulator
