#include "xray/variables.hpp"

#include <algorithm>
#include <bit>

#include "xray/cells.hpp"

namespace warpbook::xray {
namespace {

// The last step at which the thread ran a line of the student's, or 0.
std::size_t lastStepOf(const Replay& replay, std::uint32_t thread) {
  std::size_t step = replay.step();
  while (step > 0 &&
         !(hasLane(replay.trace().turn(step, thread / kLanes).active, thread % kLanes) &&
           replay.lineAt(step).line != 0)) {
    --step;
  }
  return step;
}

std::optional<Reading> readingAt(const Replay& replay, std::uint32_t variable, std::uint32_t thread,
                                 std::uint32_t depth) {
  const Trace& trace = replay.trace();
  const std::uint32_t lane = thread % kLanes;
  const std::span history = replay.historyOf(variable, thread / kLanes);
  auto after = std::ranges::upper_bound(history, replay.step(), {}, [&](std::uint32_t index) {
    return std::size_t{trace.assignments[index].step};
  });
  while (after != history.begin()) {
    const Trace::Assignment& assignment = trace.assignments[*--after];
    // What a deeper call of the same function did has gone with that call.
    if (!hasLane(assignment.lanes, lane) || assignment.depth > depth) continue;
    const int before = assignment.isUniform ? 0 : std::popcount(assignment.lanes & ~(~0U << lane));
    return Reading{variable, trace.values[assignment.firstValue + before], *after,
                   assignment.step == replay.step() && assignment.step > 0};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Reading> readingOf(const Replay& replay, std::uint32_t variable,
                                 std::uint32_t thread) {
  const Trace::Turn& turn = replay.trace().turn(lastStepOf(replay, thread), thread / kLanes);
  return readingAt(replay, variable, thread, turn.depth);
}

std::vector<Reading> variablesOf(const Replay& replay, std::uint32_t thread) {
  const Trace& trace = replay.trace();
  const std::size_t step = lastStepOf(replay, thread);
  const report::SourceLine& line = replay.lineAt(step);
  std::vector<Reading> readings;
  for (std::uint32_t index = 0; index < trace.variables.size(); ++index) {
    const Trace::Variable& variable = trace.variables[index];
    const bool inScope = variable.file == line.file && line.line <= variable.lastLine;
    const auto reading = readingAt(replay, index, thread, trace.turn(step, thread / kLanes).depth);
    if (!reading) continue;
    // A kernel's parameters have their values from the start, wherever they are declared.
    const bool isParameter = trace.assignments[reading->assignment].step == 0;
    const bool isHere = inScope && line.line >= variable.firstLine;
    const bool isOwnParameter = isParameter && trace.turn(step, thread / kLanes).depth == 0;
    if (!isHere && !isOwnParameter) continue;
    // A name may stand for several, as in a function that was inlined twice.
    const auto sameName = std::ranges::find(readings, variable.name, [&](const Reading& other) {
      return trace.variables[other.variable].name;
    });
    if (sameName == readings.end()) {
      readings.push_back(*reading);
    } else if (sameName->assignment < reading->assignment) {
      *sameName = *reading;
    }
  }
  std::ranges::stable_sort(readings, {}, [&](const Reading& reading) {
    return trace.variables[reading.variable].firstLine;
  });
  return readings;
}

std::optional<std::uint32_t> variableSetBy(const Replay& replay, std::uint32_t warp) {
  const std::vector<Trace::Assignment>& all = replay.trace().assignments;
  const auto step = static_cast<std::uint32_t>(replay.step());
  std::optional<std::uint32_t> last;
  for (const auto& assignment : std::ranges::equal_range(all, step, {}, &Trace::Assignment::step)) {
    if (assignment.warp == warp && step > 0) last = assignment.variable;
  }
  return last;
}

std::string textOf(const Replay& replay, const Reading& reading, int digits) {
  const report::Scalar type = replay.trace().variables[reading.variable].type;
  if (type.kind != report::Scalar::Kind::Pointer) return numberText(reading.bits, type, digits);
  for (const Trace::Array& array : replay.trace().arrays) {
    const std::uint64_t offset = reading.bits - array.address;
    if (offset > array.bytes || array.name.empty()) continue;
    const std::string subscript =
        subscriptOf(array, cellAt(array, static_cast<std::int64_t>(offset)));
    const bool isWhole = offset % array.elementBytes == 0;
    const std::size_t fieldName = isWhole ? array.fields.front().name.size() : 0;
    return "&" + array.name + subscript.substr(0, subscript.size() - fieldName);
  }
  return numberText(reading.bits, type);
}

}  // namespace warpbook::xray
