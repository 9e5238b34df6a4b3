// NVIDIA's libraries as entries of a trial, with their workspace allocated beforehand.
// libraries.cu defines those that the build has, as WITH_CUB and WITH_CUBLAS say.
#pragma once

#include "bench/ladders/harness.hpp"

namespace ladders {

Entry librarySum(const float* values, unsigned count, float* sum);
Entry libraryHistogram(const unsigned char* bytes, unsigned size, unsigned* counts);
Entry libraryScan(const int* values, unsigned count, int* sums);
Entry libraryTranspose(const float* input, float* output, unsigned rows, unsigned columns);
Entry libraryMatmul(const float* a, const float* b, float* c, unsigned rows, unsigned inner,
                    unsigned columns);

}  // namespace ladders
