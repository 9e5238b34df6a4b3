// Four ways to read global memory. Each is checked, drawn from
// what it copied out, and then timed.
#include <cuda_runtime.h>

#include "kernels/coalescing/particles.cu"
#include "kit/kit.hpp"
#include "lessons/common/device_array.cuh"
#include "picture.hpp"
#include "problem.hpp"
#include "strides.cuh"

void copyIn(const DeviceArray<float>& array, const Floats& values) {
  CHECK(cudaMemcpy(array.data(), values.data(),
                   values.size() * sizeof(float),
                   cudaMemcpyHostToDevice));
}

bool run(const std::function<void(float*)>& launch,
         const Floats& expected, int n, Layout layout) {
  const size_t bytes = expected.size() * sizeof(float);
  const DeviceArray<float> out(expected.size());
  CHECK(cudaMemset(out.data(), kit::kPoison, bytes));
  launch(out.data());
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  Floats actual(expected.size());
  CHECK(cudaMemcpy(actual.data(), out.data(), bytes,
                   cudaMemcpyDeviceToHost));

  FirstWarp(actual, n, layout).show();
  if (!kit::verify("out", actual, expected)) return false;
  // Only the useful bytes count, so waste shows as a lower rate.
  kit::timeKernel([&] { launch(out.data()); }, 2 * bytes);
  return true;
}

bool strided(int n, int stride, int offset) {
  const Floats values = makeInput(offset + (n - 1) * stride + 1, 1);
  const DeviceArray<float> in(values.size());
  copyIn(in, values);
  Floats expected;
  pick(expected, values, n, stride, offset);
  const auto launch = [&](float* out) {
    readStrided<<<gridFor(n), kBlock>>>(in.data(), out, n, stride,
                                        offset);
  };
  return run(launch, expected, n, Layout::Plain);
}

bool reversed(int n) {
  const Floats values = makeInput((n + 31) / 32 * 32, 1);
  const DeviceArray<float> in(values.size());
  copyIn(in, values);
  Floats expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = values[i ^ 31];
  const auto launch = [&](float* out) {
    readReversed<<<gridFor(n), kBlock>>>(in.data(), out, n);
  };
  return run(launch, expected, n, Layout::Plain);
}

bool structs(int n, int members) {
  const Floats values = makeInput(4 * n, 1);
  const DeviceArray<Particle> particles(n);
  CHECK(cudaMemcpy(particles.data(), values.data(),
                   n * sizeof(Particle), cudaMemcpyHostToDevice));
  Floats expected;
  for (int member = 0; member < members; ++member) {
    pick(expected, values, n, 4, member);
  }
  const auto launch = [&](float* out) {
    readStructs<<<gridFor(n), kBlock>>>(particles.data(), out, n,
                                        members);
  };
  return run(launch, expected, n, Layout::Structs);
}

bool arrays(int n, int members) {
  const DeviceArray<float> x(n);
  const DeviceArray<float> y(n);
  const DeviceArray<float> z(n);
  const DeviceArray<float> mass(n);
  Floats expected;
  int member = 0;
  for (const auto* array : {&x, &y, &z, &mass}) {
    const Floats values = makeInput(n, member + 1);
    copyIn(*array, values);
    if (member++ < members) pick(expected, values, n, 1, 0);
  }
  const Cloud cloud{x.data(), y.data(), z.data(), mass.data()};
  const auto launch = [&](float* out) {
    readArrays<<<gridFor(n), kBlock>>>(cloud, out, n, members);
  };
  return run(launch, expected, n, Layout::Arrays);
}

bool runChosen(int n) {
  const std::string variant = kit::choice("variant");
  if (variant == "reversed") return reversed(n);
  if (variant == "structs") return structs(n, kit::number("members"));
  if (variant == "arrays") return arrays(n, kit::number("members"));
  return strided(n, kit::number("stride"), kit::number("offset"));
}

void lesson() {
  const int n = kit::number("n");
  CHECK(cudaSetDevice(kit::device()));
  if (runChosen(n) && kit::wantsTimes()) compareStrides(n);
}

int main() { return kit::serve(lesson); }
