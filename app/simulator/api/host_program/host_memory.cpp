#include "simulator/api/host_program/host_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kPage = 4096;

// The GNU C library puts two words before each block: the second is its size, with flags in the
// low bits. Small blocks follow one another in the heap, and a large one has pages of its own.
constexpr std::uint64_t kHeaderBytes = 16;
constexpr std::uint64_t kFlags = 7;
constexpr std::uint64_t kOwnPages = 2;
constexpr std::uint64_t kLeastWithOwnPages = 128 << 10;

std::uint64_t wordAt(std::uint64_t address) {
  std::uint64_t word = 0;
  std::memcpy(&word, reinterpret_cast<const void*>(address), sizeof word);
  return word;
}

std::uint64_t sizeWordOf(std::uint64_t block) { return wordAt(block - sizeof(std::uint64_t)); }

// The 47th field of that file; the second is the program's name, in brackets.
std::uint64_t heapStart() {
  char text[2048] = "";
  if (std::FILE* file = std::fopen("/proc/self/stat", "r")) {
    if (std::fgets(text, sizeof text, file) == nullptr) text[0] = '\0';
    std::fclose(file);
  }
  const char* field = std::strrchr(text, ')');
  for (int number = 2; number < 47 && field != nullptr; ++number) {
    field = std::strchr(field + 1, ' ');
  }
  return field != nullptr ? std::strtoull(field, nullptr, 10) : UINT64_MAX;
}

// An array's own data may look like a header, so the blocks are followed from the first.
bool startsBlock(std::uint64_t address, std::uint64_t heap) {
  std::uint64_t block = heap + kHeaderBytes;
  while (block < address) {
    const std::uint64_t size = sizeWordOf(block) & ~kFlags;
    if (size == 0 || size > address - block) return false;
    block += size;
  }
  return block == address;
}

}  // namespace

bool isMapped(std::uint64_t address, std::uint64_t bytes) {
  const std::uint64_t inPage = address % kPage;
  return bytes < INT64_MAX &&
         msync(reinterpret_cast<void*>(address - inPage), inPage + bytes, MS_ASYNC) == 0;
}

// No variable reaches over the address to which a function returns.
bool overrunsStackFrame(std::uint64_t address, std::uint64_t bytes) {
  struct Search {
    std::uint64_t start;
    std::uint64_t bytes;
    bool found;
  } search{address, bytes, false};
  const auto visit = [](_Unwind_Context* frame, void* data) {
    auto& state = *static_cast<Search*>(data);
    state.found |= _Unwind_GetCFA(frame) - sizeof(void*) - state.start < state.bytes;
    return _URC_NO_REASON;
  };
  _Unwind_Backtrace(visit, &search);
  return search.found;
}

std::optional<std::uint64_t> smallerHeapBlock(std::uint64_t address, std::uint64_t bytes) {
  static const std::uint64_t heap = heapStart();
  if (address % kHeaderBytes != 0) return std::nullopt;
  if (address > heap && address < reinterpret_cast<std::uint64_t>(sbrk(0))) {
    // A block also has the use of the next one's first word.
    const std::uint64_t room = (sizeWordOf(address) & ~kFlags) - sizeof(std::uint64_t);
    if (room < bytes && startsBlock(address, heap)) return room;
  } else if (address % kPage == kHeaderBytes && wordAt(address - kHeaderBytes) == 0) {
    const std::uint64_t size = sizeWordOf(address) - kOwnPages;
    if (size % kPage == 0 && size >= kLeastWithOwnPages && size - kHeaderBytes < bytes)
      return size - kHeaderBytes;
  }
  return std::nullopt;
}

}  // namespace warpbook::simulator
