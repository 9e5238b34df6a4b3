#include "simulator/trace/widening.hpp"

#include <algorithm>
#include <optional>

#include "simulator/counts/counter.hpp"
#include "simulator/machine/warp.hpp"

namespace warpbook::simulator {
namespace {

using report::Trace;

std::string lastNameOf(const std::string& file) { return file.substr(file.rfind('/') + 1); }

// Where `part` lies within the aligned stretches of `bytes` that `lead` touches, if that is the
// same place for every lane.
std::optional<std::size_t> placeWithin(const Trace& trace, const Trace::Request& lead,
                                       const Trace::Request& part, std::uint64_t bytes) {
  if (part.isStray || std::tie(part.array, part.act, part.lanes, part.bytes) !=
                          std::tie(lead.array, lead.act, lead.lanes, lead.bytes))
    return std::nullopt;
  const std::uint64_t start = trace.arrays[lead.array].start;
  const std::uint64_t within = (start + trace.offsets[part.firstOffset]) % bytes;
  for (int index = 0; index < std::popcount(lead.lanes); ++index) {
    const std::uint64_t stretch = (start + trace.offsets[lead.firstOffset + index]) / bytes * bytes;
    if (start + trace.offsets[part.firstOffset + index] != stretch + within) return std::nullopt;
  }
  return within / part.bytes;
}

// `parts` are in order of address.
Trace::Request joined(Trace& trace, const std::vector<std::size_t>& parts) {
  Trace::Request whole = trace.requests[parts.front()];
  const std::size_t partBytes = whole.bytes;
  whole.bytes = static_cast<std::uint8_t>(partBytes * parts.size());
  whole.firstByte = static_cast<std::uint32_t>(trace.data.size());
  const Trace::Array& array = trace.arrays[whole.array];
  const bool reads = whole.act == Trace::Act::Read;
  Access access{.direction = reads ? Direction::Load : Direction::Store,
                .lanes = whole.lanes,
                .bytes = whole.bytes};
  std::size_t index = 0;
  forEachLane(whole.lanes, [&](int lane) {
    access.addresses[lane] = array.start + trace.offsets[whole.firstOffset + index++];
  });
  if (array.space == Trace::Space::Global) whole.cost = sectorsOf(access);
  if (array.space == Trace::Space::Shared) whole.cost = wavefrontsOf(access);

  // For each lane, the bytes before and then the bytes after.
  for (std::size_t value = 0; value < 2 * index && !reads; ++value) {
    for (const std::size_t part : parts) {
      const std::size_t from = trace.requests[part].firstByte + value * partBytes;
      trace.data.resize(trace.data.size() + partBytes);
      std::copy_n(&trace.data[from], partBytes, &trace.data[trace.data.size() - partBytes]);
    }
  }
  return whole;
}

// With later requests, into one of `bytes`, if they fill it.
bool widen(Trace& trace, std::size_t lead, std::uint32_t bytes) {
  constexpr std::size_t kNone = SIZE_MAX;
  std::vector<Trace::Request>& requests = trace.requests;
  std::vector<std::size_t> parts(bytes / requests[lead].bytes, kNone);
  for (std::size_t index = lead; index < requests.size(); ++index) {
    const auto place = placeWithin(trace, requests[lead], requests[index], bytes);
    if (place && parts[*place] == kNone) parts[*place] = index;
  }
  if (std::ranges::count(parts, kNone) > 0 || std::ranges::count(parts, lead) == 0) return false;
  requests[lead] = joined(trace, parts);
  std::ranges::sort(parts, std::greater());
  parts.pop_back();
  for (const std::size_t part : parts) {
    requests.erase(requests.begin() + static_cast<std::ptrdiff_t>(part));
  }
  return true;
}

}  // namespace

Widening::Widening(const Kernel& optimised) {
  for (const Instruction& instruction : optimised.code) {
    // A jump that was added between two stretches of code has the origin of the one before it.
    if (instruction.flow != Flow::Next) continue;
    const Origin& origin = optimised.origins[instruction.origin];
    const bool loads = origin.spelling.starts_with("ld.");
    const bool isOwn = instruction.space == Space::Parameter || instruction.space == Space::Local;
    if (isOwn || (!loads && !origin.spelling.starts_with("st."))) continue;
    const report::SourceLine& line = optimised.lines[origin.line].where;
    const std::uint32_t values = loads ? instruction.resultCount : instruction.sourceCount - 1;
    std::uint32_t& widest =
        widest_[{lastNameOf(line.file), line.line, loads ? Trace::Act::Read : Trace::Act::Write}];
    widest = std::max(widest, values * instruction.type.bytes);
  }
}

void Widening::apply(const report::SourceLine& line, std::size_t first, Trace& trace) const {
  for (std::size_t lead = first; lead + 1 < trace.requests.size(); ++lead) {
    const auto widest = widest_.find({lastNameOf(line.file), line.line, trace.requests[lead].act});
    if (widest == widest_.end()) continue;
    std::uint32_t bytes = widest->second;
    while (bytes > trace.requests[lead].bytes && !widen(trace, lead, bytes)) {
      bytes /= 2;
    }
  }
}

}  // namespace warpbook::simulator
