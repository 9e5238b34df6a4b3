#include "tap/memory.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "tap/recorder.hpp"

namespace warpbook::tap {
namespace {

constexpr std::uint64_t kBytesShown = 24;
constexpr int kMostBuffers = 24;

std::vector<std::uint32_t> firstWords(std::uint64_t address, std::uint64_t size, bool onDevice) {
  const std::uint64_t bytes = std::min(size, kBytesShown);
  std::vector<std::uint32_t> words((bytes + 3) / 4);
  if (bytes == 0) return words;
  if (onDevice) {
    if (TAP_NEXT(cuMemcpyDtoH)(words.data(), address, bytes) != CUDA_SUCCESS) words.clear();
    return words;
  }
  // Through the system, which refuses where a plain read would crash: the address may be of device
  // memory that the tap did not see being allocated.
  const iovec to{words.data(), bytes};
  const iovec from{reinterpret_cast<void*>(address), bytes};
  if (process_vm_readv(getpid(), &to, 1, &from, 1, 0) >= 0) return words;
  // It may also refuse pinned memory, depending on how the driver has mapped that.
  CUmemorytype type = CU_MEMORYTYPE_DEVICE;
  TAP_NEXT(cuPointerGetAttribute)(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
  if (type != CU_MEMORYTYPE_HOST) return {};
  std::memcpy(words.data(), from.iov_base, bytes);
  return words;
}

}  // namespace

void MemoryWatch::follow(const Effect& effect, report::Call& call) {
  using Kind = Effect::Kind;
  if (effect.kind == Kind::Allocation) {
    call.to = add(effect.to, effect.bytes, true);
  } else if (effect.kind == Kind::Copy || effect.kind == Kind::QueuedCopy) {
    const bool queued = effect.kind == Kind::QueuedCopy;
    call.from = endOfCopy(effect.from, effect.bytes, queued ? Role::QueuedSource : Role::Blocking);
    call.to = endOfCopy(effect.to, effect.bytes, queued ? Role::QueuedTarget : Role::Blocking);
  } else if (effect.kind == Kind::Fill || effect.kind == Kind::Release) {
    call.to = deviceBufferAt(effect.to);
  }
  if (effect.kind == Kind::Release) {
    std::erase_if(watched_, [&](const Watched& each) { return each.buffer.id == call.to; });
  } else if (effect.kind == Kind::Copy || effect.kind == Kind::Fill || effect.kind == Kind::Wait) {
    readDevice(call.to);
  }
  for (const Watched& each : watched_) {
    call.buffers.push_back(each.buffer);
  }
}

int MemoryWatch::add(std::uint64_t address, std::uint64_t bytes, bool onDevice) {
  if (nextId_ == kMostBuffers) return -1;
  Watched& added = watched_.emplace_back(Watched{address, {nextId_++, onDevice, bytes}});
  (onDevice ? added.unwritten : added.buffer.firstWords) = firstWords(address, bytes, onDevice);
  return added.buffer.id;
}

int MemoryWatch::deviceBufferAt(std::uint64_t address) {
  const auto found = std::ranges::find_if(watched_, [&](const Watched& each) {
    return each.buffer.onDevice && address - each.address < each.buffer.bytes;
  });
  return found != watched_.end() ? found->buffer.id : -1;
}

// Host memory is read only while the program vouches for it: here, and once a queued copy is over.
// Queued copies go chunk by chunk, so one that adjoins the last in the same role is more of it.
int MemoryWatch::endOfCopy(std::uint64_t address, std::uint64_t bytes, Role role) {
  if (const int id = deviceBufferAt(address); id >= 0) return id;
  if (firstWords(address, bytes, false).empty()) return -1;
  for (Watched& each : watched_) {
    if (role != Role::Blocking && each.role == role &&
        address - each.address <= each.buffer.bytes) {
      each.buffer.bytes = std::max(each.buffer.bytes, address - each.address + bytes);
      return each.buffer.id;
    }
    if (each.address != address) continue;
    each.buffer = {each.buffer.id, false, bytes, firstWords(address, bytes, false)};
    each.role = role;
    return each.buffer.id;
  }
  const int id = add(address, bytes, false);
  if (id >= 0) watched_.back().role = role;
  return id;
}

void MemoryWatch::readDevice(int written) {
  // Reading the device waits for it, so the host's memory comes second.
  for (auto& [address, buffer, unwritten, role] : watched_) {
    if (!buffer.onDevice) continue;
    std::vector<std::uint32_t> words = firstWords(address, buffer.bytes, true);
    if (buffer.id == written || !buffer.firstWords.empty() || words != unwritten)
      buffer.firstWords = std::move(words);
  }
  for (auto& [address, buffer, unwritten, role] : watched_) {
    if (role != Role::QueuedTarget) continue;
    buffer.firstWords = firstWords(address, buffer.bytes, false);
    role = Role::Blocking;
  }
}

}  // namespace warpbook::tap
