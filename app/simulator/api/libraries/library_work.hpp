// A call of cuBLAS or cuRAND as work in a stream. It is worked out on the CPU, and its memory is
// checked as a kernel's is.
#pragma once

#include <library_types.h>

#include <functional>

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// A matrix or a vector, with its steps in elements.
struct View {
  const char* name = "";  // of the argument
  const void* pointer = nullptr;
  cudaDataType type = CUDA_R_32F;
  std::int64_t rows = 0;
  std::int64_t columns = 1;
  std::int64_t rowStep = 1;
  std::int64_t columnStep = 0;
  std::byte* data = nullptr;  // of its first element, once it has been reached

  [[nodiscard]] View transposed() const {
    return {name, pointer, type, columns, rows, columnStep, rowStep, data};
  }
};

// 0 for a type that is not simulated.
std::int64_t bytesOf(cudaDataType type);

class LibraryRun {
 public:
  LibraryRun(Device& device, Operation& operation) : device_(device), operation_(operation) {}

  // Checks it, and sets its `data`. Throws Fault.
  View reach(View view, Direction direction);
  // The card computes for that long, while its memory works too.
  void compute(double cycles) { cycles_ += cycles; }

  [[nodiscard]] const TimeModel& time() const { return device_.time; }
  [[nodiscard]] Nanoseconds duration() const;

 private:
  [[noreturn]] void fail(FaultKind kind, FindingKind finding, const Message& message) const;

  Device& device_;
  Operation& operation_;
  double cycles_ = 0;
  Nanoseconds inMemory_ = 0;
};

// With `waits`, the call returns only once the work is done, as one must that has a result for the
// host.
CUresult submitLibraryWork(Device& device, CUstream stream, std::function<void(LibraryRun&)> body,
                           bool waits = false);

}  // namespace warpbook::simulator
