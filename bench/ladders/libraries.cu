#include "bench/ladders/libraries.hpp"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <memory>

#ifdef WITH_CUBLAS
#include <cublas_v2.h>
#endif

namespace ladders {
namespace {

// Given no workspace, a CUB call only says how much it needs.
template <typename Call>
Entry cubEntry(const char* name, Call call) {
  size_t needed = 0;
  check(call(nullptr, needed), name);
  const auto workspace = std::make_shared<DeviceArray<char>>(needed);
  return {name, [=]() mutable { check(call(workspace->data(), needed), name); }, Role::Library};
}

}  // namespace

Entry librarySum(const float* values, unsigned count, float* sum) {
  return cubEntry("CUB DeviceReduce", [=](void* workspace, size_t& bytes) {
    return cub::DeviceReduce::Sum(workspace, bytes, values, sum, static_cast<int>(count));
  });
}

Entry libraryHistogram(const unsigned char* bytes, unsigned size, unsigned* counts) {
  return cubEntry("CUB DeviceHistogram", [=](void* workspace, size_t& needed) {
    return cub::DeviceHistogram::HistogramEven(workspace, needed, bytes, counts, 257, 0, 256,
                                               static_cast<int>(size));
  });
}

Entry libraryScan(const int* values, unsigned count, int* sums) {
  return cubEntry("CUB DeviceScan", [=](void* workspace, size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(workspace, bytes, values, sums, static_cast<int>(count));
  });
}

#ifdef WITH_CUBLAS
namespace {

constexpr float kOne = 1;
constexpr float kZero = 0;

void checkCublas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw std::runtime_error(std::string("cuBLAS: ") + cublasGetStatusString(status));
  }
}

// A new handle's math mode uses no TF32.
std::shared_ptr<cublasContext> openCublas() {
  cublasHandle_t handle = nullptr;
  checkCublas(cublasCreate(&handle));
  return {handle, cublasDestroy};
}

}  // namespace

// cuBLAS stores column after column, so it sees each of these matrices as its transpose.
Entry libraryTranspose(const float* input, float* output, unsigned rows, unsigned columns) {
  const auto launch = [=, handle = openCublas()] {
    checkCublas(cublasSgeam(handle.get(), CUBLAS_OP_T, CUBLAS_OP_N, rows, columns, &kOne, input,
                            columns, &kZero, output, rows, output, rows));
  };
  return {"cuBLAS geam", launch, Role::Library};
}

Entry libraryMatmul(const float* a, const float* b, float* c, unsigned rows, unsigned inner,
                    unsigned columns) {
  const auto launch = [=, handle = openCublas()] {
    checkCublas(cublasSgemm(handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, columns, rows, inner, &kOne, b,
                            columns, a, inner, &kZero, c, columns));
  };
  return {"cuBLAS SGEMM", launch, Role::Library};
}
#endif

}  // namespace ladders
