// With nvcc --default-stream per-thread, a program calls cudaMemcpy_ptds for cudaMemcpy, and so
// on. Each is the plain entry point with another meaning for stream 0.
#pragma once

#include "simulator/api/calls/call.hpp"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace warpbook::simulator {

template <auto Plain>
struct PerThread;

template <class Status, class... Arguments, Status (*Plain)(Arguments...)>
struct PerThread<Plain> {
  static Status call(Arguments... arguments) {
    const PerThreadDefault scope;
    return Plain(arguments...);
  }
};

}  // namespace warpbook::simulator

// A function cannot be declared from a list of types, so the loader is given the template's own.
#define WARPBOOK_PER_THREAD(plain, variant)                                                   \
  extern "C" {                                                                                \
  static auto* choose_##variant() { return &warpbook::simulator::PerThread<&(plain)>::call; } \
  [[gnu::ifunc("choose_" #variant)]] decltype(plain) variant;                                 \
  }
