// All that the simulator's core asks of the operating system, beyond standard C++.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

namespace warpbook::simulator::platform {

using Storage = std::shared_ptr<std::byte[]>;

// Aligned to a cache line. Null if there is no room.
Storage allocateMemory(std::size_t bytes);

// The same, of zeros. Of a large one, only the pages that are touched take memory and time.
Storage allocateZeros(std::size_t bytes);

struct Mapping {
  Storage storage;  // null if it failed
  bool addressIsTaken = false;
};

// Memory at that very address of this process. With `withSecondView`, the storage is another view
// of the same bytes, which works while the first is protected.
Mapping mapMemoryAt(std::uint64_t address, std::size_t bytes, bool withSecondView);

// Gives whole pages of a mapping back to the system.
void discardPages(std::byte* start, std::size_t bytes, bool hasSecondView);

// What this computer has free. Nothing if it does not say.
std::optional<std::uint64_t> spareMemoryBytes();
// To be called before so many bytes of large zeros are touched. Throws std::bad_alloc if memory has
// nearly run out, since the system would soon end the process without a word.
void expectToUse(std::size_t bytes);

unsigned usableCores();

// There are fewer than `count` if the system refuses some. They take no signal that is sent to the
// process, since those must go to the program's own threads.
std::vector<std::jthread> startWorkers(unsigned count, const std::function<void()>& work);

// Calls `work` with each number below `count`, on as many cores as there are numbers.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace warpbook::simulator::platform
