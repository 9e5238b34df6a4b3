// The same problem, solved by cuBLAS.
#include "lessons/common/cublas.hpp"
#include "problem.hpp"

void lesson() {
  CHECK(cudaSetDevice(kit::device()));
  const Cublas& cublas = Cublas::get();
  solve(problemOf(chosenSizes()),
        [&](const float* a, const float* b, float* c, int rows,
            int inner, int columns) {
          cublas.multiply(a, b, c, rows, inner, columns);
        });
}

int main() { return kit::serve(lesson); }
