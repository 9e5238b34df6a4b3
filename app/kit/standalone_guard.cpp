// Keeps an exported lesson's launches short, on a GPU that may drive a display.
#include <algorithm>

#include "kit/kit.hpp"
#include "kit/standalone.hpp"

namespace kit::standalone {
namespace {

bool applies(const warpbook::report::Values& when, const warpbook::report::Values& values) {
  return std::ranges::all_of(
      when, [&](const auto& each) { return values.at(each.first) == each.second; });
}

}  // namespace

warpbook::report::Values heldDown(const Guard& guard, const warpbook::report::Values& values) {
  warpbook::report::Values held;
  for (const Limit& limit : guard.limits) {
    if (applies(limit.when, values) && values.at(limit.parameter) > limit.most)
      held[limit.parameter] = limit.most;
  }
  return held;
}

Phrase objection(const Guard& guard, const warpbook::report::Values& values,
                 const std::string& device) {
  if (guard.untriedEdits) return say("standalone.untried", device);
  for (const LongLaunch& launch : guard.longLaunches) {
    const std::int64_t milliseconds = std::get<std::int64_t>(values.at(launch.parameter));
    if (applies(launch.when, values) && milliseconds > guard.longestSafeMs)
      return say("standalone.too_long", device, milliseconds, launch.parameter,
                 guard.longestSafeMs);
  }
  return {};
}

}  // namespace kit::standalone
