#include "report/trace.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

namespace warpbook::report {
namespace {

// Each lists the members of a type that cannot be copied as bytes.
void members(SourceLine& line, auto& visit) { visit(line.file, line.line); }
void members(Field& field, auto& visit) { visit(field.name, field.offset, field.type); }

void members(Trace::Array& array, auto& visit) {
  visit(array.name, array.space, array.address, array.start, array.bytes, array.named,
        array.elementBytes, array.columns, array.fields);
}

void members(Trace::Variable& variable, auto& visit) {
  visit(variable.name, variable.type, variable.file, variable.firstLine, variable.lastLine);
}

void members(Trace& trace, auto& visit) {
  Launch& launch = trace.launch;
  visit(trace.launchNumber, trace.block, launch.kernel, launch.grid, launch.block,
        launch.sharedBytes, trace.symbol, trace.ptx, trace.ending, trace.lines, trace.arrays,
        trace.variables, trace.pages, trace.steps, trace.turns, trace.requests, trace.offsets,
        trace.data, trace.assignments, trace.values);
}

// Walks a value, and hands each stretch of plain bytes to `Way`, which reads or writes it.
template <class Way>
struct Walker : Way {
  void operator()(auto&... values) { (walk(values), ...); }

  template <class T>
  void walk(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      this->copy(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      using Item = typename T::value_type;
      constexpr bool kIsPlain = std::is_trivially_copyable_v<Item>;
      std::uint64_t count = value.size();
      walk(count);
      value.resize(this->allow(count, kIsPlain ? sizeof(Item) : sizeof count));
      if constexpr (kIsPlain) {
        if (!value.empty()) this->copy(value.data(), value.size() * sizeof(Item));
      } else {
        std::ranges::for_each(value, [&](Item& item) { walk(item); });
      }
    } else {
      members(value, *this);
    }
  }
};

struct Writing {
  std::string bytes;

  static std::uint64_t allow(std::uint64_t count, std::size_t /*itemBytes*/) { return count; }
  void copy(const void* from, std::size_t count) {
    bytes.append(static_cast<const char*>(from), count);
  }
};

struct Reading {
  std::string_view rest;
  bool failed = false;

  std::uint64_t allow(std::uint64_t count, std::size_t itemBytes) {
    failed |= count > rest.size() / itemBytes;
    return failed ? 0 : count;
  }
  void copy(void* to, std::size_t count) {
    if (allow(count, 1) == 0) return;
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
  }
};

bool isSound(Scalar type) { return std::has_single_bit(type.bytes) && type.bytes <= 8; }

bool isSound(const Trace& trace, const Trace::Request& request) {
  const std::size_t lanes = std::popcount(request.lanes);
  const bool hasData = request.act != Trace::Act::Read && !request.isStray;
  return request.step < trace.steps.size() && request.array < trace.arrays.size() &&
         request.warp < trace.warps() && lanes > 0 && request.bytes > 0 &&
         request.firstOffset + lanes <= trace.offsets.size() &&
         (!hasData || request.firstByte + 2 * lanes * request.bytes <= trace.data.size());
}

// The file comes from a process in which the student's host code ran too.
bool isSound(const Trace& trace) {
  using std::ranges::all_of;
  const auto isLine = [&](std::uint32_t line) { return line < trace.lines.size(); };
  const auto arrayIsSound = [](const Trace::Array& array) {
    return array.elementBytes > 0 && !array.fields.empty() &&
           all_of(array.fields, [](const Field& field) { return isSound(field.type); });
  };
  const auto assignmentIsSound = [&](const Trace::Assignment& assignment) {
    const std::size_t values = assignment.isUniform ? 1 : std::popcount(assignment.lanes);
    return assignment.variable < trace.variables.size() && assignment.warp < trace.warps() &&
           assignment.firstValue + values <= trace.values.size();
  };
  return threadsOf(trace.launch) >= 1 && threadsOf(trace.launch) <= 1024 &&
         std::ranges::min(trace.launch.grid) > 0 && !trace.steps.empty() &&
         trace.turns.size() == trace.steps.size() * trace.warps() &&
         std::ranges::is_sorted(trace.steps, {}, &Trace::Step::requestsEnd) &&
         trace.steps.back().requestsEnd == trace.requests.size() &&
         all_of(trace.steps, isLine, &Trace::Step::line) &&
         all_of(trace.turns, isLine, &Trace::Turn::nextLine) &&
         all_of(trace.arrays, arrayIsSound) && all_of(trace.assignments, assignmentIsSound) &&
         all_of(trace.variables, [](const auto& variable) { return isSound(variable.type); }) &&
         all_of(trace.pages, [&](const auto& page) { return page.array < trace.arrays.size(); }) &&
         all_of(trace.requests, [&](const auto& request) { return isSound(trace, request); });
}

}  // namespace

std::size_t Trace::bytes() const {
  const auto sum = [](const auto&... parts) {
    return ((parts.size() * sizeof(parts.front())) + ...);
  };
  return sum(pages, steps, turns, requests, offsets, data, assignments, values);
}

std::string encodeTrace(const Trace& trace) {
  Walker<Writing> writer;
  // One walk serves both ways, and writing changes nothing.
  writer.walk(const_cast<Trace&>(trace));
  return std::move(writer.bytes);
}

std::optional<Trace> decodeTrace(std::string_view bytes) {
  Walker<Reading> reader{{bytes}};
  Trace trace;
  reader.walk(trace);
  if (reader.failed || !reader.rest.empty() || !isSound(trace)) return std::nullopt;
  return trace;
}

}  // namespace warpbook::report
