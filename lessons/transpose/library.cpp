// The same problem, solved by cuBLAS.
#include "lessons/common/cublas.hpp"
#include "problem.hpp"

void lesson() {
  CHECK(cudaSetDevice(kit::device()));
  const Cublas& cublas = Cublas::get();
  solve(problemOf(kit::number("rows"), kit::number("columns")),
        [&](const float* input, float* output, int rows, int columns) {
          cublas.transpose(input, output, rows, columns);
        });
}

int main() { return kit::serve(lesson); }
