// Measures the constants of a profile that concern the host: calls, copies, allocations and managed
// memory. It prints one "key value" a line. docs/reference/host-time.md says what each is.
#include "host/allocations.hpp"
#include "host/calls.hpp"
#include "host/copies.hpp"
#include "host/graphs.hpp"
#include "host/loading.hpp"
#include "host/managed.hpp"

int main() {
  // The driver would otherwise find compiled code from an earlier run.
  setenv("CUDA_CACHE_DISABLE", "1", 1);
  calibration::require(cudaFree(nullptr), "Starting CUDA");
  calibration::measureCalls();
  calibration::measureGraphs();
  calibration::measureCopies();
  calibration::measureAllocations();
  calibration::measureManagedMemory();
  calibration::measureLoading();
}
