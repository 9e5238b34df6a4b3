// The routines of cuBLAS, apart from the type in each one's name. Matrices lie column by column.
#pragma once

#include <cublas_v2.h>

#include "simulator/api/libraries/linear_algebra.hpp"

namespace warpbook::simulator {

struct BlasHandle {
  CUstream stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
};

// What a routine is given besides its own arguments.
struct BlasCall {
  Device& device;
  BlasHandle& handle;
  cudaDataType type = CUDA_R_32F;  // of its scalars, and of its elements unless they name another
};

// An alpha or a beta. One on the host is read at the call, and one on the device when the work
// runs.
class Scalar {
 public:
  // Reports it if the pointer is not where the pointer mode says.
  Scalar(const BlasCall& call, const char* name, const void* pointer);

  [[nodiscard]] bool isValid() const { return isValid_; }
  [[nodiscard]] bool isKnownAs(double value) const { return value_ == value; }
  double in(LibraryRun& run) const;

 private:
  View view_;
  std::optional<double> value_;
  bool isValid_ = true;
};

struct Vector {
  const void* pointer = nullptr;
  int step = 1;
};

// blas_vectors.cpp
CUresult scaleVector(const BlasCall& call, int count, const void* alpha, Vector x);
CUresult addVector(const BlasCall& call, int count, const void* alpha, Vector x, Vector y);
CUresult copyVector(const BlasCall& call, int count, Vector x, Vector y, bool swaps);
CUresult rotateVectors(const BlasCall& call, int count, Vector x, Vector y, const void* cosine,
                       const void* sine);
enum class Summary : std::uint8_t { Dot, Length, SumOfSizes, PlaceOfLargest, PlaceOfSmallest };
CUresult summarise(const BlasCall& call, Summary summary, int count, Vector x, Vector y,
                   void* result);

struct MatrixArgument {
  const void* pointer = nullptr;
  int leading = 0;
  cublasOperation_t operation = CUBLAS_OP_N;
  std::optional<cudaDataType> type;
  long long batchStep = 0;
};

struct GemmArguments {
  int m = 0;
  int n = 0;
  int k = 0;
  const void* alpha = nullptr;
  MatrixArgument a;
  MatrixArgument b;
  const void* beta = nullptr;
  MatrixArgument c;
  int batches = 1;
  bool hasPointerArrays = false;
  std::optional<cublasComputeType_t> compute;
};

// blas_matrices.cpp
CUresult multiplyByVector(const BlasCall& call, int m, int n, const void* alpha, MatrixArgument a,
                          Vector x, const void* beta, Vector y);
CUresult addOuterProduct(const BlasCall& call, int m, int n, const void* alpha, Vector x, Vector y,
                         MatrixArgument a);
CUresult multiplyBatches(BlasCall call, GemmArguments given);
CUresult addMatrices(const BlasCall& call, const GemmArguments& given);

inline View viewOf(const BlasCall& call, const char* name, int count, Vector vector) {
  return {name, vector.pointer, call.type, count, 1, vector.step};
}

}  // namespace warpbook::simulator
