#include "simulator/platform/platform.hpp"

#include <sys/mman.h>
#include <unistd.h>
#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include "base/cores.hpp"
#include "base/free_memory.hpp"

namespace warpbook::simulator::platform {

// Large pages spare a large array most of its page faults.
Storage allocateMemory(std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  const bool large = bytes >= kHugePage;
  void* data = nullptr;
  if (posix_memalign(&data, large ? kHugePage : 64, std::max<std::size_t>(bytes, 1)) != 0)
    return nullptr;
  if (large) madvise(data, bytes, MADV_HUGEPAGE);
  return {static_cast<std::byte*>(data), std::free};
}

Storage allocateZeros(std::size_t bytes) {
  constexpr std::size_t kLeastMapped = 64 << 10;
  if (bytes < kLeastMapped) {
    Storage storage = allocateMemory(bytes);
    if (storage) std::fill_n(storage.get(), bytes, std::byte{0});
    return storage;
  }
  void* const data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (data == MAP_FAILED) return nullptr;
  madvise(data, bytes, MADV_HUGEPAGE);
  return {static_cast<std::byte*>(data), [bytes](std::byte* start) { munmap(start, bytes); }};
}

Mapping mapMemoryAt(std::uint64_t address, std::size_t bytes, bool withSecondView) {
  const int file = withSecondView ? memfd_create("warpbook", MFD_CLOEXEC) : -1;
  const int flags = withSecondView ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS;
  const auto map = [&](std::uint64_t at, int placing) {
    return mmap(reinterpret_cast<void*>(at), bytes, PROT_READ | PROT_WRITE, flags | placing, file,
                0);
  };
  const bool sized = !withSecondView || ftruncate(file, static_cast<off_t>(bytes)) == 0;
  void* const first = sized ? map(address, MAP_FIXED_NOREPLACE) : MAP_FAILED;
  const bool isTaken = first == MAP_FAILED && errno == EEXIST;
  void* const own = withSecondView && first != MAP_FAILED ? map(0, 0) : first;
  if (withSecondView) close(file);
  if (own == MAP_FAILED) {
    if (first != MAP_FAILED) munmap(first, bytes);
    return {.addressIsTaken = isTaken};
  }
  const auto unmap = [first, bytes](void* data) {
    munmap(data, bytes);
    if (data != first) munmap(first, bytes);
  };
  return {Storage(static_cast<std::byte*>(own), unmap)};
}

void discardPages(std::byte* start, std::size_t bytes, bool hasSecondView) {
  madvise(start, bytes, hasSecondView ? MADV_REMOVE : MADV_DONTNEED);
}

std::optional<std::uint64_t> spareMemoryBytes() { return spareMemory(); }

void expectToUse(std::size_t bytes) {
  constexpr std::uint64_t kBetweenLooks = 128 << 20;
  static std::atomic<std::uint64_t> total = 0;
  const std::uint64_t before = total.fetch_add(bytes, std::memory_order_relaxed);
  if ((before + bytes) / kBetweenLooks == before / kBetweenLooks) return;
  if (spareMemory().value_or(UINT64_MAX) < 2 * kBetweenLooks) throw std::bad_alloc();
}

unsigned usableCores() { return warpbook::usableCores(); }

// A thread starts with the signal mask of the one that made it.
std::vector<std::jthread> startWorkers(unsigned count, const std::function<void()>& work) {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  std::vector<std::jthread> workers;
  try {
    while (workers.size() < count) {
      workers.emplace_back(work);
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer do the same work
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return workers;
}

void inParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto takeAll = [&] {
    try {
      for (std::size_t own = next++; own < count; own = next++) {
        work(own);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      failure = std::current_exception();
    }
  };
  {
    const auto others =
        startWorkers(count > 1 ? std::min<std::size_t>(count, usableCores()) - 1 : 0, takeAll);
    takeAll();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace warpbook::simulator::platform
