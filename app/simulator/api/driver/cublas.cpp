// cuBLAS: its handles, and one entry point for each routine and type.
#include <algorithm>

#include "simulator/api/entry/entry.hpp"
#include "simulator/api/libraries/blas.hpp"
#include "simulator/api/memory/transfers.hpp"

using namespace warpbook::simulator;

namespace {

// Under the device's lock. Never destroyed, like the device.
auto& blasHandles = *new std::map<cublasHandle_t, BlasHandle>;

constexpr std::pair<cublasStatus_t, std::array<const char*, 2>> kBlasStatuses[] = {
    {CUBLAS_STATUS_SUCCESS, {"CUBLAS_STATUS_SUCCESS", "success"}},
    {CUBLAS_STATUS_NOT_INITIALIZED,
     {"CUBLAS_STATUS_NOT_INITIALIZED", "the handle was not created"}},
    {CUBLAS_STATUS_INVALID_VALUE, {"CUBLAS_STATUS_INVALID_VALUE", "an argument has a wrong value"}},
    {CUBLAS_STATUS_EXECUTION_FAILED,
     {"CUBLAS_STATUS_EXECUTION_FAILED", "the work failed on the GPU"}},
    {CUBLAS_STATUS_NOT_SUPPORTED, {"CUBLAS_STATUS_NOT_SUPPORTED", "this is not supported"}}};

const char* textOf(cublasStatus_t status, std::size_t which) {
  const auto* const found =
      std::ranges::find(kBlasStatuses, status, [](const auto& entry) { return entry.first; });
  return found != std::end(kBlasStatuses) ? found->second[which] : "<unknown>";
}

cublasStatus_t asBlasStatus(CUresult status) {
  switch (status) {
    case CUDA_SUCCESS:
      return CUBLAS_STATUS_SUCCESS;
    case CUDA_ERROR_INVALID_HANDLE:
      return CUBLAS_STATUS_NOT_INITIALIZED;
    case CUDA_ERROR_INVALID_VALUE:
      return CUBLAS_STATUS_INVALID_VALUE;
    case CUDA_ERROR_NOT_SUPPORTED:
      return CUBLAS_STATUS_NOT_SUPPORTED;
    default:
      return CUBLAS_STATUS_EXECUTION_FAILED;
  }
}

cublasStatus_t withHandle(cublasHandle_t handle, cudaDataType type,
                          const std::function<CUresult(const BlasCall&)>& body,
                          const char* name = __builtin_FUNCTION()) {
  const auto found = [&](Device& device) {
    if (blasHandles.contains(handle)) return body({device, blasHandles[handle], type});
    return reportMistake({.message = {"api.library_handle", {Call::name(), "cublasCreate"}}},
                         CUDA_ERROR_INVALID_HANDLE);
  };
  return asBlasStatus(enter(Needs::RuntimeContext, found, name));
}

cublasStatus_t multiply(cublasHandle_t handle, cudaDataType type, const GemmArguments& given,
                        const char* name = __builtin_FUNCTION()) {
  return withHandle(
      handle, type, [&](const BlasCall& call) { return multiplyBatches(call, given); }, name);
}

// A vector is a matrix of one row. The steps are in elements.
cublasStatus_t transfer(int rows, int columns, int bytes, const void* from, int fromStep, void* to,
                        int toStep, bool toDevice, Queue queue,
                        const char* name = __builtin_FUNCTION()) {
  const auto body = [&](Device& device) {
    if (rows < 0 || columns < 0 || std::min({bytes, fromStep, toStep}) <= 0)
      return CUDA_ERROR_INVALID_VALUE;
    const auto each = static_cast<std::size_t>(bytes);
    return copyMemory(device, {to, toDevice ? Side::Device : Side::Host, toStep * each},
                      {from, toDevice ? Side::Host : Side::Device, fromStep * each},
                      {rows * each, static_cast<std::size_t>(columns)}, queue);
  };
  return asBlasStatus(enter(Needs::RuntimeContext, body, name));
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  return asBlasStatus(enter(Needs::RuntimeContext, [&](Device& device) {
    if (handle == nullptr) return CUDA_ERROR_INVALID_VALUE;
    blasHandles[*handle = device.newHandle<cublasHandle_t>()] = {};
    return CUDA_SUCCESS;
  }));
}

const char* cublasGetStatusName(cublasStatus_t status) { return textOf(status, 0); }
const char* cublasGetStatusString(cublasStatus_t status) { return textOf(status, 1); }

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  return withHandle(handle, CUDA_R_32F, [&](const BlasCall& call) {
    blasHandles.erase(handle);
    return call.device.timeline.synchronize();
  });
}

cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version) {
  return withHandle(handle, CUDA_R_32F,
                    [&](const BlasCall&) { return answer(version, CUBLAS_VERSION); });
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  return withHandle(handle, CUDA_R_32F,
                    [&](const BlasCall& call) { return answer(&call.handle.stream, stream); });
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
  return withHandle(handle, CUDA_R_32F,
                    [&](const BlasCall& call) { return answer(stream, call.handle.stream); });
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  return withHandle(handle, CUDA_R_32F,
                    [&](const BlasCall& call) { return answer(&call.handle.pointerMode, mode); });
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
  return withHandle(handle, CUDA_R_32F,
                    [&](const BlasCall& call) { return answer(mode, call.handle.pointerMode); });
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  return withHandle(handle, CUDA_R_32F,
                    [&](const BlasCall& call) { return answer(&call.handle.mathMode, mode); });
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  return withHandle(handle, CUDA_R_32F,
                    [&](const BlasCall& call) { return answer(mode, call.handle.mathMode); });
}

// No routine needs one here.
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* /*workspace*/,
                                  std::size_t /*bytes*/) {
  return withHandle(handle, CUDA_R_32F, [&](const BlasCall&) { return CUDA_SUCCESS; });
}

cublasStatus_t cublasSetVector(int count, int bytes, const void* from, int fromStep, void* to,
                               int toStep) {
  return transfer(1, count, bytes, from, fromStep, to, toStep, true, {});
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int bytes, const void* from, int fromStep,
                               void* to, int toStep) {
  return transfer(rows, columns, bytes, from, fromStep, to, toStep, true, {});
}

cublasStatus_t cublasSetVectorAsync(int count, int bytes, const void* from, int fromStep, void* to,
                                    int toStep, cudaStream_t stream) {
  return transfer(1, count, bytes, from, fromStep, to, toStep, true, stream);
}

cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int bytes, const void* from,
                                    int fromStep, void* to, int toStep, cudaStream_t stream) {
  return transfer(rows, columns, bytes, from, fromStep, to, toStep, true, stream);
}

cublasStatus_t cublasGetVector(int count, int bytes, const void* from, int fromStep, void* to,
                               int toStep) {
  return transfer(1, count, bytes, from, fromStep, to, toStep, false, {});
}

cublasStatus_t cublasGetMatrix(int rows, int columns, int bytes, const void* from, int fromStep,
                               void* to, int toStep) {
  return transfer(rows, columns, bytes, from, fromStep, to, toStep, false, {});
}

cublasStatus_t cublasGetVectorAsync(int count, int bytes, const void* from, int fromStep, void* to,
                                    int toStep, cudaStream_t stream) {
  return transfer(1, count, bytes, from, fromStep, to, toStep, false, stream);
}

cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int bytes, const void* from,
                                    int fromStep, void* to, int toStep, cudaStream_t stream) {
  return transfer(rows, columns, bytes, from, fromStep, to, toStep, false, stream);
}

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-multi-level-implicit-pointer-conversion)
#define WARPBOOK_BLAS_ROUTINES(S, s, T, type)                                                     \
  cublasStatus_t cublas##S##scal(cublasHandle_t handle, int count, const T* alpha, T* x,          \
                                 int xStep) {                                                     \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return scaleVector(call, count, alpha, {x, xStep});                                         \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int count, const T* alpha, const T* x,    \
                                 int xStep, T* y, int yStep) {                                    \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return addVector(call, count, alpha, {x, xStep}, {y, yStep});                               \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##copy(cublasHandle_t handle, int count, const T* x, int xStep, T* y,   \
                                 int yStep) {                                                     \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return copyVector(call, count, {x, xStep}, {y, yStep}, false);                              \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##swap(cublasHandle_t handle, int count, T* x, int xStep, T* y,         \
                                 int yStep) {                                                     \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return copyVector(call, count, {x, xStep}, {y, yStep}, true);                               \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##rot(cublasHandle_t handle, int count, T* x, int xStep, T* y,          \
                                int yStep, const T* cosine, const T* sine) {                      \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return rotateVectors(call, count, {x, xStep}, {y, yStep}, cosine, sine);                    \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##dot(cublasHandle_t handle, int count, const T* x, int xStep,          \
                                const T* y, int yStep, T* result) {                               \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return summarise(call, Summary::Dot, count, {x, xStep}, {y, yStep}, result);                \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##nrm2(cublasHandle_t handle, int count, const T* x, int xStep,         \
                                 T* result) {                                                     \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return summarise(call, Summary::Length, count, {x, xStep}, {}, result);                     \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##asum(cublasHandle_t handle, int count, const T* x, int xStep,         \
                                 T* result) {                                                     \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return summarise(call, Summary::SumOfSizes, count, {x, xStep}, {}, result);                 \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublasI##s##amax(cublasHandle_t handle, int count, const T* x, int xStep,        \
                                  int* result) {                                                  \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return summarise(call, Summary::PlaceOfLargest, count, {x, xStep}, {}, result);             \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublasI##s##amin(cublasHandle_t handle, int count, const T* x, int xStep,        \
                                  int* result) {                                                  \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return summarise(call, Summary::PlaceOfSmallest, count, {x, xStep}, {}, result);            \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t ofA, int m, int n,      \
                                 const T* alpha, const T* a, int lda, const T* x, int xStep,      \
                                 const T* beta, T* y, int yStep) {                                \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return multiplyByVector(call, m, n, alpha, {a, lda, ofA}, {x, xStep}, beta, {y, yStep});    \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x,  \
                                int xStep, const T* y, int yStep, T* a, int lda) {                \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return addOuterProduct(call, m, n, alpha, {x, xStep}, {y, yStep}, {a, lda});                \
    });                                                                                           \
  }                                                                                               \
  cublasStatus_t cublas##S##geam(cublasHandle_t handle, cublasOperation_t ofA,                    \
                                 cublasOperation_t ofB, int m, int n, const T* alpha, const T* a, \
                                 int lda, const T* beta, const T* b, int ldb, T* c, int ldc) {    \
    return withHandle(handle, type, [&](const BlasCall& call) {                                   \
      return addMatrices(call, {m, n, 0, alpha, {a, lda, ofA}, {b, ldb, ofB}, beta, {c, ldc}});   \
    });                                                                                           \
  }

#define WARPBOOK_BLAS_PRODUCTS(S, T, type)                                                         \
  cublasStatus_t cublas##S##gemm(                                                                  \
      cublasHandle_t handle, cublasOperation_t ofA, cublasOperation_t ofB, int m, int n, int k,    \
      const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc) {    \
    return multiply(handle, type, {m, n, k, alpha, {a, lda, ofA}, {b, ldb, ofB}, beta, {c, ldc}}); \
  }                                                                                                \
  cublasStatus_t cublas##S##gemmBatched(                                                           \
      cublasHandle_t handle, cublasOperation_t ofA, cublasOperation_t ofB, int m, int n, int k,    \
      const T* alpha, const T* const a[], int lda, const T* const b[], int ldb, const T* beta,     \
      T* const c[], int ldc, int batches) {                                                        \
    return multiply(                                                                               \
        handle, type,                                                                              \
        {m, n, k, alpha, {a, lda, ofA}, {b, ldb, ofB}, beta, {c, ldc}, batches, true});            \
  }                                                                                                \
  cublasStatus_t cublas##S##gemmStridedBatched(                                                    \
      cublasHandle_t handle, cublasOperation_t ofA, cublasOperation_t ofB, int m, int n, int k,    \
      const T* alpha, const T* a, int lda, long long aStep, const T* b, int ldb, long long bStep,  \
      const T* beta, T* c, int ldc, long long cStep, int batches) {                                \
    return multiply(handle, type,                                                                  \
                    {m,                                                                            \
                     n,                                                                            \
                     k,                                                                            \
                     alpha,                                                                        \
                     {a, lda, ofA, {}, aStep},                                                     \
                     {b, ldb, ofB, {}, bStep},                                                     \
                     beta,                                                                         \
                     {c, ldc, CUBLAS_OP_N, {}, cStep},                                             \
                     batches});                                                                    \
  }

WARPBOOK_BLAS_ROUTINES(S, s, float, CUDA_R_32F)
WARPBOOK_BLAS_ROUTINES(D, d, double, CUDA_R_64F)
WARPBOOK_BLAS_PRODUCTS(S, float, CUDA_R_32F)
WARPBOOK_BLAS_PRODUCTS(D, double, CUDA_R_64F)
WARPBOOK_BLAS_PRODUCTS(H, __half, CUDA_R_16F)

cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t ofA, cublasOperation_t ofB,
                             int m, int n, int k, const float* alpha, const void* a,
                             cudaDataType aType, int lda, const void* b, cudaDataType bType,
                             int ldb, const float* beta, void* c, cudaDataType cType, int ldc) {
  return multiply(handle, CUDA_R_32F,
                  {m,
                   n,
                   k,
                   alpha,
                   {a, lda, ofA, aType},
                   {b, ldb, ofB, bType},
                   beta,
                   {c, ldc, CUBLAS_OP_N, cType}});
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t ofA, cublasOperation_t ofB,
                            int m, int n, int k, const void* alpha, const void* a,
                            cudaDataType aType, int lda, const void* b, cudaDataType bType, int ldb,
                            const void* beta, void* c, cudaDataType cType, int ldc,
                            cublasComputeType_t compute, cublasGemmAlgo_t /*algorithm*/) {
  return multiply(handle, cType,
                  {m,
                   n,
                   k,
                   alpha,
                   {a, lda, ofA, aType},
                   {b, ldb, ofB, bType},
                   beta,
                   {c, ldc, CUBLAS_OP_N, cType},
                   1,
                   false,
                   compute});
}

cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t ofA,
                                   cublasOperation_t ofB, int m, int n, int k, const void* alpha,
                                   const void* const a[], cudaDataType aType, int lda,
                                   const void* const b[], cudaDataType bType, int ldb,
                                   const void* beta, void* const c[], cudaDataType cType, int ldc,
                                   int batches, cublasComputeType_t compute,
                                   cublasGemmAlgo_t /*algorithm*/) {
  return multiply(handle, cType,
                  {m,
                   n,
                   k,
                   alpha,
                   {a, lda, ofA, aType},
                   {b, ldb, ofB, bType},
                   beta,
                   {c, ldc, CUBLAS_OP_N, cType},
                   batches,
                   true,
                   compute});
}
// NOLINTEND(bugprone-macro-parentheses, bugprone-multi-level-implicit-pointer-conversion)

cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t ofA,
                                          cublasOperation_t ofB, int m, int n, int k,
                                          const void* alpha, const void* a, cudaDataType aType,
                                          int lda, long long aStep, const void* b,
                                          cudaDataType bType, int ldb, long long bStep,
                                          const void* beta, void* c, cudaDataType cType, int ldc,
                                          long long cStep, int batches, cublasComputeType_t compute,
                                          cublasGemmAlgo_t /*algorithm*/) {
  return multiply(handle, cType,
                  {m,
                   n,
                   k,
                   alpha,
                   {a, lda, ofA, aType, aStep},
                   {b, ldb, ofB, bType, bStep},
                   beta,
                   {c, ldc, CUBLAS_OP_N, cType, cStep},
                   batches,
                   false,
                   compute});
}
