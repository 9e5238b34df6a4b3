// Times the strided copy at six strides, whatever the sliders say.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/coalescing/strided.cu"
#include "kit/kit.hpp"
#include "lessons/common/device_array.cuh"
#include "lessons/common/event.cuh"

constexpr int kBlock = 256;

inline int gridFor(int n) { return (n + kBlock - 1) / kBlock; }

inline void compareStrides(int n) {
  constexpr int kWidest = 32;
  const kit::Unrecorded unrecorded;
  const size_t count = static_cast<size_t>(n) * kWidest;
  const DeviceArray<float> zeros(count);
  const DeviceArray<float> copied(n);
  CHECK(cudaMemset(zeros.data(), 0, count * sizeof(float)));

  const Event before;
  const Event after;
  kit::Spans bars{kit::say("time.axis")};
  for (int stride = 1; stride <= kWidest; stride *= 2) {
    std::array<double, 5> times{};
    for (double& time : times) {
      before.record();
      readStrided<<<gridFor(n), kBlock>>>(zeros.data(), copied.data(),
                                          n, stride, 0);
      CHECK(cudaGetLastError());
      after.record();
      after.wait();
      time = 1000 * after.millisecondsSince(before);
    }
    std::sort(times.begin(), times.end());
    const double median = times[times.size() / 2];
    const int lane = static_cast<int>(bars.lanes.size());
    const kit::Phrase label =
        kit::say("time.bar", stride, kit::duration(median));
    bars.lanes.push_back(label);
    bars.spans.push_back({lane, 0, median, {}, label, 0});
  }
  kit::show({.picture = "time",
             .caption = kit::say("time.caption", n),
             .shape = bars,
             .deviceTime = true,
             .needsGpu = true});
}
