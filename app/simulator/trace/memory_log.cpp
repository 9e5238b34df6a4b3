#include "simulator/trace/memory_log.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/counts/counter.hpp"
#include "simulator/ptx/source_types.hpp"

namespace warpbook::simulator {
namespace {

using report::Trace;

constexpr std::uint32_t kWordBytes = 4;

Trace::Act actOf(Direction direction) {
  if (direction == Direction::Load) return Trace::Act::Read;
  return direction == Direction::Store ? Trace::Act::Write : Trace::Act::Atomic;
}

bool isShown(const Array& array) {
  return array.allocation != nullptr || (array.space == Space::Shared && array.slot != nullptr);
}

ptx::Element elementMovedBy(const Instruction& instruction) {
  const std::uint8_t bytes = std::clamp<std::uint8_t>(instruction.type.bytes, 1, 8);
  const auto kind = instruction.type.kind == Kind::Float ? report::Scalar::Kind::Float
                                                         : report::Scalar::Kind::Signed;
  return {bytes, 0, {{"", 0, {kind, bytes}}}};
}

}  // namespace

MemoryLog::MemoryLog(const Block& block, Trace& trace) : block_(block), trace_(trace) {
  for (std::size_t index = 0; index < block.sharedArrays.size(); ++index) {
    const Slot& slot = block.sharedArrays[index];
    if (index == kWholeShared || index == kReservedShared || slot.name.empty()) continue;
    const std::uint32_t array = add({Space::Shared, slot.offset, slot.bytes, nullptr, 0, &slot});
    if (slot.type) setType(array, slot.type->element);
  }
}

std::uint32_t MemoryLog::add(const Array& array) {
  const bool isShared = array.space == Space::Shared;
  const void* identity = isShared ? static_cast<const void*>(array.slot) : array.data;
  const auto [found, isNew] =
      numbers_.try_emplace({identity, isShared}, static_cast<std::uint32_t>(known_.size()));
  if (!isNew) return found->second;
  Trace::Array shown{.address = array.start, .start = array.start, .bytes = array.bytes};
  shown.fields.emplace_back();
  if (isShared) {
    shown.name = array.slot->name;
    shown.space = Trace::Space::Shared;
    shown.address = kSharedWindow + sharedAddress(array.slot - block_.sharedArrays.data());
  } else if (const auto* name = std::get_if<std::string>(&array.allocation->name)) {
    shown.name = *name;
    if (array.allocation->constant) shown.space = Trace::Space::Constant;
  }
  trace_.arrays.push_back(std::move(shown));
  known_.push_back({isShared ? block_.shared.data() + array.start : array.data, array.allocation});
  return found->second;
}

void MemoryLog::setType(std::uint32_t array, const ptx::Element& element) {
  if (element.fields.empty() || element.bytes == 0 || element.bytes > UINT32_MAX) return;
  known_[array].isTyped = true;
  Trace::Array& shown = trace_.arrays[array];
  shown.elementBytes = element.bytes;
  shown.columns = element.columns;
  shown.fields = element.fields;
}

void MemoryLog::pointedAt(std::uint64_t address, const std::string& name,
                          const ptx::Element& element) {
  Allocation* allocation = block_.launch.memory.allocationNear(address);
  if (allocation == nullptr || !allocation->region.holds(address, 1)) return;
  const Region& region = allocation->region;
  const std::uint32_t array =
      add({Space::Global, region.start, region.bytes, region.data, 0, nullptr, allocation});
  if (!known_[array].isTyped) setType(array, element);
  Trace::Array& shown = trace_.arrays[array];
  if (!shown.name.empty()) return;
  shown.name = name;
  shown.named = address - region.start;
}

std::uint32_t MemoryLog::numberOf(const Array& array, const Instruction& instruction) {
  const std::uint32_t number = add(array);
  Trace::Array& shown = trace_.arrays[number];
  // Bytes that are read as something wider are only its storage, as in `extern __shared__ char`.
  const bool isStorage =
      shown.elementBytes == 1 && instruction.type.bytes > 1 && array.space == Space::Shared;
  if (!known_[number].isTyped || isStorage) setType(number, elementMovedBy(instruction));
  return number;
}

Trace::Page MemoryLog::pageNow(std::uint32_t array, std::uint64_t number) const {
  Trace::Page page{number, array};
  const Known& known = known_[array];
  const std::uint64_t first = number * Trace::kPageBytes;
  const auto bytes = std::min<std::uint64_t>(Trace::kPageBytes, trace_.arrays[array].bytes - first);
  std::memcpy(page.bytes.data(), known.data + first, bytes);
  if (known.allocation == nullptr) {
    page.unwritten.set();
  } else if (!known.allocation->unwritten.empty()) {
    // Marks are kept by the checks, which do not run here: an earlier block may have written since.
    for (std::uint64_t byte = 0; byte < bytes; ++byte) {
      page.unwritten[byte] =
          known.allocation->unwritten[first + byte] != 0 && known.data[first + byte] == kUnwritten;
    }
  }
  return page;
}

void MemoryLog::keepPage(std::uint32_t array, std::uint64_t number) {
  if (pages_.emplace(array, number).second) trace_.pages.push_back(pageNow(array, number));
}

Trace::Request& MemoryLog::begin(std::uint32_t warp, std::uint32_t array, LaneMask lanes,
                                 std::uint32_t bytes, Trace::Act act) {
  ++unsettled_;
  return trace_.requests.emplace_back(
      Trace::Request{.step = static_cast<std::uint32_t>(trace_.steps.size()),
                     .array = array,
                     .lanes = lanes,
                     .firstOffset = static_cast<std::uint32_t>(trace_.offsets.size()),
                     .firstByte = static_cast<std::uint32_t>(trace_.data.size()),
                     .warp = static_cast<std::uint8_t>(warp),
                     .bytes = static_cast<std::uint8_t>(bytes),
                     .act = act});
}

void MemoryLog::accessing(const Warp& warp, const Instruction& instruction, const Access& access) {
  // What printf reads is its own business.
  if (!isShown(access.array) || instruction.callsDriver) return;
  const std::uint32_t array = numberOf(access.array, instruction);
  Trace::Request& request =
      begin(warp.index, array, access.lanes, access.bytes, actOf(access.direction));
  if (access.space == Space::Global) request.cost = sectorsOf(access);
  if (access.space == Space::Shared) request.cost = wavefrontsOf(access);
  forEachLane(access.lanes, [&](int lane) {
    const std::uint64_t offset = access.offset(lane);
    keepPage(array, offset / Trace::kPageBytes);
    keepPage(array, (offset + access.bytes - 1) / Trace::kPageBytes);
    trace_.offsets.push_back(static_cast<std::int64_t>(offset));
    if (request.act == Trace::Act::Read) return;
    const auto* before = reinterpret_cast<const std::uint8_t*>(access.place(lane));
    trace_.data.insert(trace_.data.end(), before, before + access.bytes);
    trace_.data.resize(trace_.data.size() + access.bytes);
  });
}

void MemoryLog::missing(const Warp& warp, const Instruction& instruction, const BadAccess& access) {
  if (!isShown(access.array) || instruction.callsDriver) return;
  begin(warp.index, numberOf(access.array, instruction), LaneMask{1} << access.lane, access.bytes,
        actOf(access.direction))
      .isStray = true;
  trace_.offsets.push_back(access.offset);
}

void MemoryLog::settle() {
  for (; unsettled_ > 0; --unsettled_) {
    const Trace::Request& request = trace_.requests[trace_.requests.size() - unsettled_];
    if (request.act == Trace::Act::Read || request.isStray) continue;
    for (std::size_t index = 0; index < std::size_t(std::popcount(request.lanes)); ++index) {
      std::memcpy(&trace_.data[request.firstByte + (2 * index + 1) * request.bytes],
                  known_[request.array].data + trace_.offsets[request.firstOffset + index],
                  request.bytes);
    }
  }
}

void MemoryLog::setAside() {
  if (!whenSetAside_.empty()) return;
  for (const auto& [array, number] : pages_) {
    if (known_[array].allocation != nullptr) whenSetAside_.push_back(pageNow(array, number));
  }
}

void MemoryLog::resume() {
  for (const Trace::Page& before : std::exchange(whenSetAside_, {})) {
    const Trace::Page now = pageNow(before.array, before.number);
    for (std::uint32_t at = 0; at < Trace::kPageBytes; at += kWordBytes) {
      if (std::memcmp(&before.bytes[at], &now.bytes[at], kWordBytes) == 0) continue;
      begin(0, before.array, 1, kWordBytes, Trace::Act::Outside);
      trace_.offsets.push_back(static_cast<std::int64_t>(before.number * Trace::kPageBytes + at));
      for (const Trace::Page* page : {&before, &now}) {
        const std::uint8_t* word = &page->bytes[at];
        trace_.data.insert(trace_.data.end(), word, word + kWordBytes);
      }
    }
  }
  unsettled_ = 0;
}

}  // namespace warpbook::simulator
