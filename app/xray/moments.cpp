#include "xray/moments.hpp"

#include <algorithm>

namespace warpbook::xray {
namespace {

struct Visit {
  const Trace::Request* request = nullptr;
  std::int64_t offset = 0;

  [[nodiscard]] bool writes() const { return request->act != Trace::Act::Read; }
};

std::vector<Visit> visitsAt(const Replay& replay, std::size_t step, std::uint32_t thread) {
  std::vector<Visit> visits;
  for (const Trace::Request& request : replay.requestsAt(step)) {
    if (request.warp != thread / kLanes || request.act == Trace::Act::Outside) continue;
    for (const Touch& touch : replay.touchesOf(request)) {
      if (touch.lane == thread % kLanes) visits.push_back({&request, touch.offset});
    }
  }
  return visits;
}

bool conflict(const Visit& first, const Visit& second) {
  return first.request->array == second.request->array && (first.writes() || second.writes()) &&
         first.offset < second.offset + second.request->bytes &&
         second.offset < first.offset + first.request->bytes;
}

// A warp's clock does not depend on the order of the warps, so it leads straight to the step. Some
// mistakes come to light only later, and a race can change what runs: hence the search from there.
std::optional<std::size_t> stepOf(const Replay& replay, const report::Finding& finding) {
  const Trace& trace = replay.trace();
  const report::Culprit& culprit = *finding.culprit;
  const std::uint32_t warp = culprit.thread.thread / kLanes;
  if (warp >= trace.warps()) return std::nullopt;
  std::size_t then = 0;
  while (then < replay.lastStep() && trace.turn(then, warp).time < culprit.time) {
    ++then;
  }
  const bool isBeyond = trace.turn(then, warp).time < culprit.time;
  if (isBeyond && trace.ending == Trace::Ending::Full &&
      finding.kind != report::FindingKind::EndlessLoop)
    return std::nullopt;
  const auto fits = [&](std::size_t step) {
    return replay.lineAt(step) == finding.where &&
           hasLane(trace.turn(step, warp).active, culprit.thread.thread % kLanes);
  };
  for (std::size_t step = then; step > 0; --step) {
    if (fits(step)) return step;
  }
  for (std::size_t step = then; step <= replay.lastStep(); ++step) {
    if (fits(step)) return step;
  }
  return then;
}

// The other thread's nearest conflicting access on its line. One with no barrier between is best.
void findOtherSide(const Replay& replay, const report::SourceLine& line, Moment& moment) {
  const std::size_t own = *moment.own.step;
  const std::vector<Visit> visits = visitsAt(replay, own, moment.own.thread.thread);
  std::optional<std::pair<std::size_t, std::size_t>> nearest;
  for (const int direction : {-1, 1}) {
    std::size_t barriers = 0;
    for (std::size_t step = own; step <= replay.lastStep(); step += direction) {
      const bool passes = replay.trace().steps[step].passesBarrier;
      if (passes && direction < 0 && step != own) ++barriers;
      const std::pair distance(barriers, std::max(step, own) - std::min(step, own));
      if (passes && direction > 0) ++barriers;
      if (nearest && *nearest <= distance) break;
      if (replay.lineAt(step) != line) continue;
      for (const Visit& theirs : visitsAt(replay, step, moment.other->thread.thread)) {
        const auto ours = std::ranges::find_if(
            visits, [&](const Visit& visit) { return conflict(visit, theirs); });
        if (ours == visits.end()) continue;
        nearest = distance;
        moment.own.act = ours->request->act;
        moment.other = {moment.other->thread, step, theirs.request->act};
        moment.place = {ours->request->array, std::max(ours->offset, theirs.offset)};
      }
    }
  }
}

// Makes the thread's first such access at this step the moment's own.
bool findAccess(const Replay& replay, std::size_t step, Moment& moment, const auto& isWanted) {
  const std::vector<Visit> visits = visitsAt(replay, step, moment.own.thread.thread);
  const auto visit = std::ranges::find_if(visits, isWanted);
  if (visit == visits.end()) return false;
  moment.own = {moment.own.thread, step, visit->request->act};
  moment.place = {visit->request->array, visit->offset};
  return true;
}

// Such a read is a mistake only once its value is used, which may be many steps later.
void findUnwrittenRead(const Replay& replay, const report::SourceLine& line, Moment& moment) {
  for (std::size_t step = 1, used = *moment.own.step; step <= used; ++step) {
    const auto isUnwritten = [&](const Visit& visit) {
      return visit.request->act != Trace::Act::Write &&
             replay.isUnwrittenBefore(step, visit.request->array, visit.offset);
    };
    if (replay.lineAt(step) == line && findAccess(replay, step, moment, isUnwritten)) return;
  }
}

// The other block is not in the trace, so the element's index has to come from the message.
void findRacedElement(const Replay& replay, const report::Finding& race, Moment& moment) {
  constexpr std::size_t kIndexArgument = 3;
  if (race.message.arguments.size() <= kIndexArgument) return;
  const auto isRaced = [&](const Visit& visit) {
    return replay.trace().arrays[visit.request->array].space == Trace::Space::Global &&
           race.message.arguments[kIndexArgument] ==
               std::to_string(visit.offset / visit.request->bytes);
  };
  const auto isRacedWrite = [&](const Visit& visit) { return visit.writes() && isRaced(visit); };
  for (std::size_t step = *moment.own.step; step <= replay.lastStep(); ++step) {
    if (replay.lineAt(step) != race.where) continue;
    if (findAccess(replay, step, moment, isRacedWrite) || findAccess(replay, step, moment, isRaced))
      return;
  }
}

}  // namespace

std::size_t barrierFrom(const Replay& replay, int direction) {
  const std::size_t end = direction < 0 ? 0 : replay.lastStep();
  std::size_t step = replay.step();
  while (step != end) {
    step += direction;
    if (replay.trace().steps[step].passesBarrier) break;
  }
  return step;
}

std::optional<std::size_t> nextRunOf(const Replay& replay, const report::SourceLine& line) {
  const std::size_t steps = replay.trace().steps.size();
  for (std::size_t ahead = 1; ahead <= steps; ++ahead) {
    const std::size_t step = (replay.step() + ahead) % steps;
    if (replay.lineAt(step) == line) return step;
  }
  return std::nullopt;
}

std::size_t firstLookAt(const Replay& replay, const std::vector<report::SourceLine>& preferred) {
  const Trace& trace = replay.trace();
  const auto isPreferred = [&](const auto& event) {
    return std::ranges::count(preferred, replay.lineAt(event.step)) > 0;
  };
  const auto product = std::ranges::find_if(trace.products, isPreferred);
  if (product != trace.products.end()) return product->step;
  const auto exchange = std::ranges::find_if(trace.exchanges, isPreferred);
  if (exchange != trace.exchanges.end()) return exchange->step;
  const auto request = std::ranges::find_if(trace.requests, isPreferred);
  if (request != trace.requests.end()) return request->step;
  return trace.requests.empty() ? 0 : trace.requests.front().step;
}

std::size_t stepLike(const Replay& replay, const Replay& earlier) {
  if (earlier.step() == 0) return 0;
  if (earlier.step() == earlier.lastStep()) return replay.lastStep();
  const report::SourceLine& line = earlier.lineAt(earlier.step());
  std::size_t runs = 0;
  for (std::size_t step = 1; step <= earlier.step(); ++step) {
    runs += earlier.lineAt(step) == line ? 1 : 0;
  }
  std::size_t like = 0;
  for (std::size_t step = 1; step <= replay.lastStep() && runs > 0; ++step) {
    if (replay.lineAt(step) != line) continue;
    like = step;
    --runs;
  }
  return like;
}

std::optional<Moment> momentOf(const Replay& replay, const report::Finding& finding) {
  const std::optional<std::size_t> step = finding.culprit ? stepOf(replay, finding) : std::nullopt;
  if (!step) return std::nullopt;
  const report::Culprit& culprit = *finding.culprit;
  Moment moment{{culprit.thread, step}};
  if (culprit.other) moment.other = Side{*culprit.other};
  if (!culprit.other) {
    if (finding.kind == report::FindingKind::UninitializedRead)
      findUnwrittenRead(replay, finding.where, moment);
    findAccess(replay, *step, moment, [](const Visit& visit) { return visit.request->isStray; });
  } else if (culprit.other->block == culprit.thread.block) {
    findOtherSide(replay, finding.other.value_or(finding.where), moment);
  } else {
    findRacedElement(replay, finding, moment);
  }
  return moment;
}

report::Finding fromTheOtherSide(report::Finding race) {
  report::Culprit& culprit = *race.culprit;
  std::swap(culprit.thread, *culprit.other);
  culprit.time = 0;
  if (race.other) std::swap(race.where, *race.other);
  return race;
}

}  // namespace warpbook::xray
