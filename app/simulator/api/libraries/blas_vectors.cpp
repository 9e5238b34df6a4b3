// Level 1 of cuBLAS. Sums are worked out in double precision, so they are at least as exact as a
// card's.
#include <cmath>
#include <cstring>

#include "simulator/api/host_program/host_memory.hpp"
#include "simulator/api/libraries/blas.hpp"

namespace warpbook::simulator {
namespace {

// In the order in which LibraryRun must hear of them.
View reachToChange(LibraryRun& run, const View& view) {
  return run.reach(run.reach(view, Direction::Load), Direction::Store);
}

CUresult checkHostPointer(const char* name, const void* pointer, cudaDataType type) {
  if (isMapped(toAddress(pointer), bytesOf(type))) return CUDA_SUCCESS;
  return reportMistake({FindingKind::InvalidPointer, {"api.blas_scalar", {Call::name(), name}}});
}

double summaryOf(Summary summary, const View& x, const View& y) {
  double sum = 0;
  double best = summary == Summary::PlaceOfLargest ? -1 : INFINITY;
  std::int64_t place = x.rows > 0 ? 1 : 0;
  forEachPiece(
      x, y,
      [&](std::int64_t, std::int64_t firstRow, std::span<double> left, std::span<double> right) {
        for (std::size_t index = 0; index < left.size(); ++index) {
          const double size = std::abs(left[index]);
          sum += summary == Summary::Dot ? left[index] * right[index]
                                         : (summary == Summary::Length ? size * size : size);
          if (summary < Summary::PlaceOfLargest ||
              !(summary == Summary::PlaceOfLargest ? size > best : size < best))
            continue;
          best = size;
          place = firstRow + static_cast<std::int64_t>(index) + 1;
        }
      });
  if (summary >= Summary::PlaceOfLargest) return static_cast<double>(place);
  return summary == Summary::Length ? std::sqrt(sum) : sum;
}

}  // namespace

Scalar::Scalar(const BlasCall& call, const char* name, const void* pointer)
    : view_{name, pointer, call.type, 1} {
  if (call.handle.pointerMode == CUBLAS_POINTER_MODE_DEVICE) return;
  isValid_ = checkHostPointer(name, pointer, call.type) == CUDA_SUCCESS;
  if (isValid_) value_ = valueAt(pointer, call.type);
}

double Scalar::in(LibraryRun& run) const {
  return value_ ? *value_ : valueAt(run.reach(view_, Direction::Load).data, view_.type);
}

CUresult scaleVector(const BlasCall& call, int count, const void* alpha, Vector x) {
  if (count <= 0 || x.step <= 0) return CUDA_SUCCESS;
  const Scalar factor(call, "alpha", alpha);
  if (!factor.isValid()) return CUDA_ERROR_INVALID_VALUE;
  if (factor.isKnownAs(1)) return CUDA_SUCCESS;
  return submitLibraryWork(call.device, call.handle.stream,
                           [factor, view = viewOf(call, "x", count, x)](LibraryRun& run) {
                             const double by = factor.in(run);
                             const View own = reachToChange(run, view);
                             forEachPiece(own, {},
                                          [&](std::int64_t, std::int64_t firstRow,
                                              std::span<double> values, std::span<double>) {
                                            for (double& value : values) {
                                              value *= by;
                                            }
                                            writeColumn(own, 0, firstRow, values);
                                          });
                           });
}

CUresult addVector(const BlasCall& call, int count, const void* alpha, Vector x, Vector y) {
  if (count <= 0) return CUDA_SUCCESS;
  const Scalar factor(call, "alpha", alpha);
  if (!factor.isValid()) return CUDA_ERROR_INVALID_VALUE;
  const auto body = [factor, from = viewOf(call, "x", count, x),
                     to = viewOf(call, "y", count, y)](LibraryRun& run) {
    const double by = factor.in(run);
    if (by == 0) return;
    const View source = run.reach(from, Direction::Load);
    const View target = reachToChange(run, to);
    forEachPiece(
        source, target,
        [&](std::int64_t, std::int64_t firstRow, std::span<double> left, std::span<double> right) {
          const bool isExact = target.type != CUDA_R_64F;
          for (std::size_t index = 0; index < left.size(); ++index) {
            right[index] =
                isExact ? by * left[index] + right[index] : std::fma(by, left[index], right[index]);
          }
          writeColumn(target, 0, firstRow, right);
        });
  };
  return submitLibraryWork(call.device, call.handle.stream, body);
}

CUresult copyVector(const BlasCall& call, int count, Vector x, Vector y, bool swaps) {
  if (count <= 0) return CUDA_SUCCESS;
  const auto body = [swaps, from = viewOf(call, "x", count, x),
                     to = viewOf(call, "y", count, y)](LibraryRun& run) {
    const View source = swaps ? reachToChange(run, from) : run.reach(from, Direction::Load);
    const View target = swaps ? reachToChange(run, to) : run.reach(to, Direction::Store);
    forEachPiece(
        source, target,
        [&](std::int64_t, std::int64_t firstRow, std::span<double> left, std::span<double> right) {
          writeColumn(target, 0, firstRow, left);
          if (swaps) writeColumn(source, 0, firstRow, right);
        });
  };
  return submitLibraryWork(call.device, call.handle.stream, body);
}

CUresult rotateVectors(const BlasCall& call, int count, Vector x, Vector y, const void* cosine,
                       const void* sine) {
  if (count <= 0) return CUDA_SUCCESS;
  const Scalar c(call, "c", cosine);
  const Scalar s(call, "s", sine);
  if (!c.isValid() || !s.isValid()) return CUDA_ERROR_INVALID_VALUE;
  const auto body = [c, s, one = viewOf(call, "x", count, x),
                     other = viewOf(call, "y", count, y)](LibraryRun& run) {
    const double along = c.in(run);
    const double across = s.in(run);
    const View first = reachToChange(run, one);
    const View second = reachToChange(run, other);
    forEachPiece(
        first, second,
        [&](std::int64_t, std::int64_t firstRow, std::span<double> left, std::span<double> right) {
          for (std::size_t index = 0; index < left.size(); ++index) {
            const double before = left[index];
            left[index] = along * before + across * right[index];
            right[index] = along * right[index] - across * before;
          }
          writeColumn(first, 0, firstRow, left);
          writeColumn(second, 0, firstRow, right);
        });
  };
  return submitLibraryWork(call.device, call.handle.stream, body);
}

CUresult summarise(const BlasCall& call, Summary summary, int count, Vector x, Vector y,
                   void* result) {
  const bool isForHost = call.handle.pointerMode == CUBLAS_POINTER_MODE_HOST;
  const cudaDataType type = summary >= Summary::PlaceOfLargest ? CUDA_R_32I : call.type;
  if (const CUresult status = isForHost ? checkHostPointer("result", result, type) : CUDA_SUCCESS)
    return status;
  if (count < 0 || (summary != Summary::Dot && x.step <= 0)) count = 0;
  const View target{"result", result, type, 1};
  const auto value = std::make_shared<double>();
  const auto body =
      [=, left = viewOf(call, "x", count, x),
       right = viewOf(call, "y", summary == Summary::Dot ? count : 0, y)](LibraryRun& run) {
        const View first = run.reach(left, Direction::Load);
        *value = summaryOf(summary, first, run.reach(right, Direction::Load));
        if (!isForHost) writeColumn(run.reach(target, Direction::Store), 0, 0, {value.get(), 1});
      };
  const CUresult status = submitLibraryWork(call.device, call.handle.stream, body, isForHost);
  if (isForHost && status == CUDA_SUCCESS)
    writeColumn({.type = type, .data = static_cast<std::byte*>(result)}, 0, 0, {value.get(), 1});
  return status;
}

}  // namespace warpbook::simulator
