// The two calls of cuBLAS that ladders use, worked out on the CPU by their definitions in its
// reference. Matrices are stored column after column.
#include <cuda.h>

#include <cstddef>
#include <vector>

namespace {

constexpr int kInvalidValue = 7;

// A matrix of `rows` x `columns`, after it has been turned over if `turned` says so.
class Matrix {
 public:
  Matrix(const float* onDevice, int turned, int rows, int columns, int leading)
      : onDevice_(reinterpret_cast<CUdeviceptr>(onDevice)),
        turned_(turned != 0),
        leading_(leading),
        values_(leading_ * ((turned_ ? rows : columns) - 1) + (turned_ ? columns : rows)) {
    valid = leading >= (turned_ ? columns : rows) &&
            cuMemcpyDtoH(values_.data(), onDevice_, values_.size() * sizeof(float)) == CUDA_SUCCESS;
  }

  float& at(int row, int column) {
    return values_[turned_ ? row * leading_ + column : column * leading_ + row];
  }

  [[nodiscard]] int store() const {
    return cuMemcpyHtoD(onDevice_, values_.data(), values_.size() * sizeof(float));
  }

  bool valid = false;

 private:
  CUdeviceptr onDevice_;
  bool turned_;
  std::size_t leading_;
  std::vector<float> values_;
};

// What is multiplied by 0 is not read, and so may be NaN.
float scaled(const float* factor, float value) { return *factor == 0 ? 0 : *factor * value; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int cublasCreate_v2(void** handle) {
  *handle = static_cast<void*>(handle);
  return 0;
}

int cublasSgeam(void* handle, int turnA, int turnB, int m, int n, const float* alpha,
                const float* a, int lda, const float* beta, const float* b, int ldb, float* c,
                int ldc) {
  Matrix left(a, turnA, m, n, lda);
  Matrix right(b, turnB, m, n, ldb);
  Matrix sum(c, 0, m, n, ldc);
  if (handle == nullptr || !left.valid || !right.valid || !sum.valid) return kInvalidValue;
  for (int i = 0; i < m; ++i) {
    for (int j = 0; j < n; ++j) {
      sum.at(i, j) = scaled(alpha, left.at(i, j)) + scaled(beta, right.at(i, j));
    }
  }
  return sum.store();
}

int cublasSgemm_v2(void* handle, int turnA, int turnB, int m, int n, int k, const float* alpha,
                   const float* a, int lda, const float* b, int ldb, const float* beta, float* c,
                   int ldc) {
  Matrix left(a, turnA, m, k, lda);
  Matrix right(b, turnB, k, n, ldb);
  Matrix product(c, 0, m, n, ldc);
  if (handle == nullptr || !left.valid || !right.valid || !product.valid) return kInvalidValue;
  for (int i = 0; i < m; ++i) {
    for (int j = 0; j < n; ++j) {
      float sum = 0;
      for (int l = 0; l < k; ++l) {
        sum += left.at(i, l) * right.at(l, j);
      }
      product.at(i, j) = scaled(alpha, sum) + scaled(beta, product.at(i, j));
    }
  }
  return product.store();
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
