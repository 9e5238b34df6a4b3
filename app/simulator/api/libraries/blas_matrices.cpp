// Levels 2 and 3 of cuBLAS.
#include <algorithm>
#include <cstdio>
#include <cstring>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/libraries/blas.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

// A product of 4096 × 4096 floats reaches this share of the card's rate.
constexpr double kBestShareOfPeak = 0.77;
// On an H100, cuBLAS has a faster instruction than mma.sync.
constexpr double kGainOfWgmma = 2;
constexpr int kFirstWithWgmma = 90;
constexpr int kFirstWithTf32 = 80;
// A product has half of its best rate with so many elements of C for each multiprocessor.
constexpr double kElementsAtHalfRate = 2500;

// As it lies in memory, if it is `rows` × `columns` once its operation is applied.
View storedView(const BlasCall& call, const char* name, const MatrixArgument& matrix, int rows,
                int columns) {
  if (matrix.operation != CUBLAS_OP_N) std::swap(rows, columns);
  return {name, matrix.pointer, matrix.type.value_or(call.type), rows, columns, 1, matrix.leading};
}

View operated(const View& stored, cublasOperation_t operation) {
  return operation == CUBLAS_OP_N ? stored : stored.transposed();
}

// Each of these reports what is wrong.
bool isSize(const char* name, int size) {
  if (size < 0)
    reportMistake({.message = {"api.blas_negative", {Call::name(), name, to_string(size)}}});
  return size >= 0;
}

bool isOperation(cublasOperation_t operation) {
  return operation >= CUBLAS_OP_N && operation <= CUBLAS_OP_C;
}

bool hasRoom(const View& stored, const char* leading) {
  if (stored.columnStep >= std::max<std::int64_t>(stored.rows, 1)) return true;
  reportMistake({.message = {"api.blas_leading",
                             {Call::name(), leading, to_string(stored.columnStep), stored.name,
                              to_string(stored.rows), to_string(stored.columns)}}});
  return false;
}

// By the numbers of the BLAS standard; 0 if none is wrong.
int wrongParameterOf(const GemmArguments& given, const View& a, const View& b, const View& c) {
  if (!isOperation(given.a.operation)) return 1;
  if (!isOperation(given.b.operation)) return 2;
  if (!isSize("m", given.m)) return 3;
  if (!isSize("n", given.n)) return 4;
  if (!isSize("k", given.k)) return 5;
  if (!hasRoom(a, "lda")) return 8;
  if (!hasRoom(b, "ldb")) return 10;
  return hasRoom(c, "ldc") ? 0 : 13;
}

struct Computing {
  cudaDataType scalars;
  Precision precision;
};

// Nothing for a combination that cuBLAS does not have.
std::optional<Computing> computingOf(const BlasCall& call, cublasComputeType_t compute,
                                     cudaDataType in, cudaDataType out) {
  const bool hasTf32 = call.device.time.capability >= kFirstWithTf32;
  const auto only = [](bool holds, Computing computing) {
    return holds ? std::optional(computing) : std::nullopt;
  };
  const bool ofFloats = in == CUDA_R_32F && out == CUDA_R_32F;
  switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
      return only(in == CUDA_R_16F && out == in, {CUDA_R_16F, Precision::Half});
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
      return only(in == CUDA_R_64F && out == in, {CUDA_R_64F, Precision::Double});
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
      return only(in == CUDA_R_8I && out == CUDA_R_32I, {CUDA_R_32I, Precision::Double});
    case CUBLAS_COMPUTE_32F_FAST_16F:
      if (ofFloats) return Computing{CUDA_R_32F, Precision::Half};
      break;
    case CUBLAS_COMPUTE_32F_FAST_16BF:
      if (ofFloats) return Computing{CUDA_R_32F, Precision::Brain};
      break;
    default:
      break;
  }
  const bool allowsTf32 =
      compute == CUBLAS_COMPUTE_32F_FAST_TF32 ||
      (compute == CUBLAS_COMPUTE_32F &&
       (call.handle.mathMode & CUBLAS_TF32_TENSOR_OP_MATH) == CUBLAS_TF32_TENSOR_OP_MATH);
  if (ofFloats)
    return Computing{CUDA_R_32F, allowsTf32 && hasTf32 ? Precision::Tensor : Precision::Single};
  return only((bytesOf(in) == 2 && (out == in || out == CUDA_R_32F)) ||
                  (in == CUDA_R_8I && out == CUDA_R_32F),
              {CUDA_R_32F, Precision::Half});
}

double cyclesOfProduct(const TimeModel& time, const GemmArguments& given, cudaDataType in,
                       Precision precision) {
  constexpr double kHalvesInAStep = 16 * 8 * 8;
  const double elements = static_cast<double>(given.m) * given.n * given.batches;
  double ofOne =
      (in == CUDA_R_64F ? time.interval.doublePrecision : time.interval.floating) / kLanes;
  if (precision < Precision::Single || in == CUDA_R_8I) {
    const double halves = precision == Precision::Tensor ? 2 : (in == CUDA_R_8I ? 0.5 : 1);
    ofOne = halves * time.interval.tensor / kHalvesInAStep /
            (time.capability >= kFirstWithWgmma ? kGainOfWgmma : 1);
  }
  return (elements / time.multiprocessors + kElementsAtHalfRate) * given.k * ofOne /
         kBestShareOfPeak;
}

View ofBatch(LibraryRun& run, View view, const MatrixArgument& matrix, bool hasPointerArray,
             int batch) {
  const auto* const first = static_cast<const std::byte*>(matrix.pointer);
  if (!hasPointerArray) {
    view.pointer = first + batch * matrix.batchStep * bytesOf(view.type);
    return view;
  }
  const View entry =
      run.reach({view.name, first + batch * sizeof(void*), CUDA_R_64I, 1}, Direction::Load);
  std::memcpy(static_cast<void*>(&view.pointer), entry.data, sizeof view.pointer);
  return view;
}

// With an alpha of 0, the factors are not read.
void runProduct(LibraryRun& run, const View& c, double alpha, View a, cublasOperation_t ofA, View b,
                cublasOperation_t ofB, double beta, Precision precision) {
  if (alpha == 0) {
    (ofA == CUBLAS_OP_N ? a.columns : a.rows) = 0;
    (ofB == CUBLAS_OP_N ? b.rows : b.columns) = 0;
  }
  a = operated(run.reach(a, Direction::Load), ofA);
  b = operated(run.reach(b, Direction::Load), ofB);
  if (beta != 0) run.reach(c, Direction::Load);
  multiplyInto(run.reach(c, Direction::Store), alpha, a, b, beta, precision);
}

Precision precisionOf(cudaDataType type) {
  return type == CUDA_R_64F ? Precision::Double : Precision::Single;
}

}  // namespace

CUresult multiplyByVector(const BlasCall& call, int m, int n, const void* alpha, MatrixArgument a,
                          Vector x, const void* beta, Vector y) {
  const View matrix = storedView(call, "A", {a.pointer, a.leading}, m, n);
  if (!isOperation(a.operation) || !isSize("m", m) || !isSize("n", n) || !hasRoom(matrix, "lda"))
    return CUDA_ERROR_INVALID_VALUE;
  const Scalar factor(call, "alpha", alpha);
  const Scalar kept(call, "beta", beta);
  if (!factor.isValid() || !kept.isValid()) return CUDA_ERROR_INVALID_VALUE;
  if (m == 0 || n == 0) return CUDA_SUCCESS;
  const bool turns = a.operation != CUBLAS_OP_N;
  const auto body = [=, from = viewOf(call, "x", turns ? m : n, x),
                     to = viewOf(call, "y", turns ? n : m, y)](LibraryRun& run) {
    runProduct(run, to, factor.in(run), matrix, a.operation, from, CUBLAS_OP_N, kept.in(run),
               precisionOf(matrix.type));
  };
  return submitLibraryWork(call.device, call.handle.stream, body);
}

CUresult addOuterProduct(const BlasCall& call, int m, int n, const void* alpha, Vector x, Vector y,
                         MatrixArgument a) {
  const View matrix = storedView(call, "A", a, m, n);
  if (!isSize("m", m) || !isSize("n", n) || !hasRoom(matrix, "lda"))
    return CUDA_ERROR_INVALID_VALUE;
  const Scalar factor(call, "alpha", alpha);
  if (!factor.isValid()) return CUDA_ERROR_INVALID_VALUE;
  if (m == 0 || n == 0) return CUDA_SUCCESS;
  const auto body = [=, down = viewOf(call, "x", m, x),
                     across = viewOf(call, "y", n, y)](LibraryRun& run) {
    runProduct(run, matrix, factor.in(run), down, CUBLAS_OP_N, across, CUBLAS_OP_T, 1,
               precisionOf(matrix.type));
  };
  return submitLibraryWork(call.device, call.handle.stream, body);
}

CUresult multiplyBatches(BlasCall call, GemmArguments given) {
  const View a = storedView(call, "A", given.a, given.m, given.k);
  const View b = storedView(call, "B", given.b, given.k, given.n);
  const View c = storedView(call, "C", given.c, given.m, given.n);
  if (const int wrong = wrongParameterOf(given, a, b, c)) {
    // NVIDIA's library prints this too.
    if (const std::string name = Call::name(); name.ends_with("gemm"))
      std::printf(" ** On entry to %cGEMM  parameter number %d had an illegal value\n",
                  name[name.size() - 5], wrong);
    return CUDA_ERROR_INVALID_VALUE;
  }
  if (!isSize("batchCount", given.batches)) return CUDA_ERROR_INVALID_VALUE;
  const cublasComputeType_t usual =
      call.type == CUDA_R_64F ? CUBLAS_COMPUTE_64F
                              : (call.type == CUDA_R_16F ? CUBLAS_COMPUTE_16F : CUBLAS_COMPUTE_32F);
  const std::optional<Computing> computing =
      a.type == b.type ? computingOf(call, given.compute.value_or(usual), a.type, c.type)
                       : std::nullopt;
  if (bytesOf(a.type) == 0) return refuse(Call::name() + ", cudaDataType " + to_string(a.type));
  if (!computing)
    return reportMistake({.message = {"api.blas_types", {Call::name()}}}, CUDA_ERROR_NOT_SUPPORTED);
  call.type = computing->scalars;
  const Scalar factor(call, "alpha", given.alpha);
  const Scalar kept(call, "beta", given.beta);
  if (!factor.isValid() || !kept.isValid()) return CUDA_ERROR_INVALID_VALUE;
  if (given.m == 0 || given.n == 0 || given.batches == 0) return CUDA_SUCCESS;
  return submitLibraryWork(
      call.device, call.handle.stream, [=, precision = computing->precision](LibraryRun& run) {
        const double alpha = factor.in(run);
        const double beta = kept.in(run);
        run.compute(cyclesOfProduct(run.time(), given, a.type, precision));
        for (int batch = 0; batch < given.batches; ++batch) {
          const auto own = [&](const View& view, const MatrixArgument& matrix) {
            return ofBatch(run, view, matrix, given.hasPointerArrays, batch);
          };
          runProduct(run, own(c, given.c), alpha, own(a, given.a), given.a.operation,
                     own(b, given.b), given.b.operation, beta, precision);
        }
      });
}

CUresult addMatrices(const BlasCall& call, const GemmArguments& given) {
  const View a = storedView(call, "A", given.a, given.m, given.n);
  const View b = storedView(call, "B", given.b, given.m, given.n);
  const View c = storedView(call, "C", given.c, given.m, given.n);
  if (wrongParameterOf(given, a, b, c) != 0) return CUDA_ERROR_INVALID_VALUE;
  for (const MatrixArgument& term : {given.a, given.b}) {
    if (term.pointer == given.c.pointer &&
        (term.operation != CUBLAS_OP_N || term.leading != given.c.leading))
      return reportMistake({.message = {"api.blas_in_place", {Call::name()}}});
  }
  const Scalar ofA(call, "alpha", given.alpha);
  const Scalar ofB(call, "beta", given.beta);
  if (!ofA.isValid() || !ofB.isValid()) return CUDA_ERROR_INVALID_VALUE;
  return submitLibraryWork(call.device, call.handle.stream, [=](LibraryRun& run) {
    const double alpha = ofA.in(run);
    const double beta = ofB.in(run);
    const View left = operated(alpha != 0 ? run.reach(a, Direction::Load) : a, given.a.operation);
    const View right = operated(beta != 0 ? run.reach(b, Direction::Load) : b, given.b.operation);
    const View sum = run.reach(c, Direction::Store);
    forEachPiece(left, right,
                 [&](std::int64_t column, std::int64_t firstRow, std::span<double> first,
                     std::span<double> second) {
                   std::ranges::transform(
                       first, second, first.begin(),
                       [&](double one, double other) { return alpha * one + beta * other; });
                   writeColumn(sum, column, firstRow, first);
                 });
  });
}

}  // namespace warpbook::simulator
