#include "simulator/trace/variable_log.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/ptx/source_types.hpp"

namespace warpbook::simulator {

VariableLog::VariableLog(const Block& block, MemoryLog& memory, report::Trace& trace)
    : block_(block), watches_(block.launch.kernel.watches), memory_(memory), trace_(trace) {
  for (std::uint32_t index = 0; index < watches_.size(); ++index) {
    const Watch& watch = watches_[index];
    firstVariable_.push_back(static_cast<std::uint32_t>(trace.variables.size()));
    for (const report::Field& field : watch.type->fields) {
      trace.variables.push_back({watch.name + field.name, field.type, watch.first.file,
                                 watch.first.line, watch.lastLine});
    }
    // Only a scalar has a register all to itself.
    for (const Watch::Writer& writer : watch.writers) {
      if (watch.type->fields.size() == 1) rows_.insert({writer.origin, {index, writer.row}});
    }
    if (watch.localArray) {
      // Code reaches it as an array of its own, or as a part of the depot that is listed before it.
      const Slot* slot = &block.launch.kernel.localArrays[*watch.localArray];
      locals_.emplace(slot, index);
      while (!slot->name.empty()) {
        --slot;
      }
      locals_.emplace(slot, index);
    }
    if (watch.parameter) readParameter(index);
  }
}

void VariableLog::readParameter(std::uint32_t watch) {
  const std::vector<std::byte>& parameters = block_.launch.parameters;
  const std::vector<report::Field>& fields = watches_[watch].type->fields;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const std::uint64_t offset = *watches_[watch].parameter + fields[field].offset;
    const std::uint64_t bytes = fields[field].type.bytes;
    if (offset > parameters.size() || bytes > parameters.size() - offset) continue;
    Values values{};
    std::memcpy(values.data(), &parameters[offset], bytes);
    values.fill(values[0]);
    for (const Warp& warp : block_.warps) {
      assign(warp, watch, field, 0, warp.live, values);
    }
  }
}

void VariableLog::readLocal(const Warp& warp, std::uint32_t watch, const Access& store) {
  const Slot& own = block_.launch.kernel.localArrays[*watches_[watch].localArray];
  const std::uint64_t start = own.offset - store.array.slot->offset;
  // A function may be writing its caller's variable, through a pointer.
  std::uint32_t owner = warp.frame;
  while (owner != 0 && warp.frames[owner].start > store.array.start) {
    owner = warp.frames[owner].parent;
  }
  const std::vector<report::Field>& fields = watches_[watch].type->fields;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const std::uint64_t first = start + fields[field].offset;
    const std::uint64_t end = first + fields[field].type.bytes;
    if (end > store.array.bytes) continue;
    Values values{};
    LaneMask lanes = 0;
    forEachLane(store.lanes, [&](int lane) {
      if (store.offset(lane) >= end || store.offset(lane) + store.bytes <= first) return;
      lanes |= LaneMask{1} << lane;
      const std::byte* place = store.array.data + lane * store.array.laneStride + first;
      std::memcpy(&values[lane], place, end - first);
    });
    assign(warp, watch, field, warp.frames[owner].depth, lanes, values);
  }
}

void VariableLog::settle(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (const Access& store : stores_) {
    for (auto [local, end] = locals_.equal_range(store.array.slot); local != end; ++local) {
      readLocal(warp, local->second, store);
    }
  }
  stores_.clear();
  for (auto [entry, end] = rows_.equal_range(instruction.origin); entry != end; ++entry) {
    const auto [watch, row] = entry->second;
    Values values{};
    forEachLane(lanes, [&, &row = row](int lane) {
      values[lane] = row.cellBytes == 0 ? hasLane(warp.predicate(row), lane) : warp.bits(row, lane);
    });
    assign(warp, watch, 0, warp.frames[warp.frame].depth, lanes, values);
  }
}

// Unoptimised code moves a variable from register to register, which is no news.
void VariableLog::assign(const Warp& warp, std::uint32_t watch, std::size_t field,
                         std::uint32_t depth, LaneMask lanes, Values values) {
  const auto variable = static_cast<std::uint32_t>(firstVariable_[watch] + field);
  const report::Scalar type = trace_.variables[variable].type;
  Latest& latest = latest_[{variable, warp.index}];
  LaneMask changed = lanes & ~latest.assigned;
  forEachLane(lanes, [&](int lane) {
    values[lane] &= ~std::uint64_t{0} >> (64 - 8 * type.bytes);
    if (latest.values[lane] != values[lane] || latest.depths[lane] != depth) {
      changed |= LaneMask{1} << lane;
    }
    latest.values[lane] = values[lane];
    latest.depths[lane] = depth;
  });
  latest.assigned |= lanes;
  if (changed == 0) return;

  const std::uint64_t first = values[firstLane(changed)];
  bool isUniform = true;
  forEachLane(changed, [&](int lane) { isUniform &= values[lane] == first; });
  trace_.assignments.push_back({.step = static_cast<std::uint32_t>(trace_.steps.size()),
                                .variable = variable,
                                .lanes = changed,
                                .firstValue = static_cast<std::uint32_t>(trace_.values.size()),
                                .depth = static_cast<std::uint16_t>(depth),
                                .warp = static_cast<std::uint8_t>(warp.index),
                                .isUniform = isUniform});
  forEachLane(isUniform ? changed & -changed : changed,
              [&](int lane) { trace_.values.push_back(values[lane]); });
  if (type.kind == report::Scalar::Kind::Pointer) {
    memory_.pointedAt(first, trace_.variables[variable].name,
                      watches_[watch].type->pointees[field]);
  }
}

}  // namespace warpbook::simulator
