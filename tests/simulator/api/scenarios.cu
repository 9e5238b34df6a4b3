// Runs the scenario that its argument names. They are one file to nvcc, which is slow to start.
#include "calls.cuh"
#include "compiling.cuh"
#include "cores.cuh"
#include "features.cuh"
#include "host_signals.cuh"
#include "ordering.cuh"
#include "shared_memory.cuh"
#include "sizes.cuh"
#include "timing.cuh"

std::map<std::string, Scenario>& scenarios() {
  static std::map<std::string, Scenario> all;
  return all;
}

int main(int /*count*/, char** arguments) { scenarios().at(arguments[1])(); }
