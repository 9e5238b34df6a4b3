// Three kinds of memory that the host can read and write.
#pragma once

#include <cuda_runtime.h>

#include <cstdlib>
#include <new>

#include "kit/kit.hpp"

// Prefetched memory is managed memory, moved ahead of its use.
enum class Memory { Pageable, Pinned, Managed, Prefetched };

inline bool isManaged(Memory memory) {
  return memory == Memory::Managed || memory == Memory::Prefetched;
}

class HostArray {
 public:
  HostArray(size_t count, Memory memory) : memory_(memory) {
    const size_t bytes = count * sizeof(unsigned);
    if (memory == Memory::Pageable) {
      data_ = std::malloc(bytes);
      if (data_ == nullptr) throw std::bad_alloc();
    } else if (memory == Memory::Pinned) {
      CHECK(cudaMallocHost(&data_, bytes));
    } else {
      CHECK(cudaMallocManaged(&data_, bytes));
    }
  }

  // Each kind has its own way to be freed.
  ~HostArray() {
    if (memory_ == Memory::Pageable) {
      std::free(data_);
    } else if (memory_ == Memory::Pinned) {
      cudaFreeHost(data_);
    } else {
      cudaFree(data_);
    }
  }

  HostArray(const HostArray&) = delete;
  HostArray& operator=(const HostArray&) = delete;

  unsigned* data() const { return static_cast<unsigned*>(data_); }

 private:
  Memory memory_;
  void* data_ = nullptr;
};

inline int ask(cudaDeviceAttr attribute) {
  int value = 0;
  CHECK(cudaDeviceGetAttribute(&value, attribute, kit::device()));
  return value;
}

// If not, as under Windows and WSL2, prefetching is an error,
// and the host crashes if it touches managed memory while any
// kernel is running.
inline bool movesPagesOnDemand() {
  return ask(cudaDevAttrConcurrentManagedAccess) != 0;
}

// `to` is a device's ordinal, or cudaCpuDeviceId.
inline void prefetch(const void* data, size_t bytes, int to,
                     cudaStream_t stream) {
#if CUDART_VERSION >= 13000
  cudaMemLocation place{cudaMemLocationTypeDevice, to};
  if (to == cudaCpuDeviceId) place = {cudaMemLocationTypeHost, 0};
  CHECK(cudaMemPrefetchAsync(data, bytes, place, 0, stream));
#else
  CHECK(cudaMemPrefetchAsync(data, bytes, to, stream));
#endif
}

// Reading managed memory brings its pages to the host.
inline void readEachPage(const volatile unsigned* data, size_t count) {
  constexpr size_t kPage = 4096 / sizeof(unsigned);
  for (size_t i = 0; i < count; i += kPage) {
    [[maybe_unused]] const unsigned value = data[i];
  }
}
