// cuRAND's host API, with its default generator.
#include <curand.h>

#include <cmath>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/entry/entry.hpp"
#include "simulator/api/host_program/host_memory.hpp"
#include "simulator/api/libraries/library_work.hpp"
#include "simulator/api/libraries/xorwow.hpp"

using namespace warpbook::simulator;

namespace {

// An H100's cycles for one result of each sequence, in floats. Doubles take twice as long.
constexpr double kCyclesOfUniform = 24;
constexpr double kCyclesOfNormal = 115;

struct Generator {
  bool isOnHost = false;
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;
  CUstream stream = nullptr;
  std::shared_ptr<XorwowGenerator> state;  // made by the first call that needs it
};

// Under the device's lock. Never destroyed, like the device.
auto& generators = *new std::map<curandGenerator_t, Generator>;

using GeneratorBody = std::function<curandStatus_t(Device&, Generator&)>;

curandStatus_t mistaken(const char* key, curandStatus_t status, const std::string& detail = "") {
  reportMistake({.message = {key, {Call::name(), detail}}});
  return status;
}

curandStatus_t withGenerator(curandGenerator_t handle, const GeneratorBody& body,
                             const char* name = __builtin_FUNCTION()) {
  curandStatus_t status = CURAND_STATUS_PREEXISTING_FAILURE;
  const auto found = [&](Device& device) {
    status = generators.contains(handle)
                 ? body(device, generators[handle])
                 : mistaken("api.library_handle", CURAND_STATUS_NOT_INITIALIZED,
                            "curandCreateGenerator");
    return CUDA_SUCCESS;
  };
  enter(Needs::RuntimeContext, found, name);
  return status;
}

curandStatus_t createGenerator(curandGenerator_t* handle, curandRngType_t type, bool isOnHost,
                               const char* name = __builtin_FUNCTION()) {
  const auto body = [&](Device& device) {
    if (type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW)
      return refuseWith({"api.no_generator", {Call::name(), std::to_string(type)}});
    if (handle == nullptr) return CUDA_ERROR_INVALID_VALUE;
    generators[*handle = device.newHandle<curandGenerator_t>()] = {isOnHost};
    return CUDA_SUCCESS;
  };
  return enter(Needs::RuntimeContext, body, name) == CUDA_SUCCESS
             ? CURAND_STATUS_SUCCESS
             : CURAND_STATUS_INITIALIZATION_FAILED;
}

curandStatus_t restart(Generator& generator) {
  generator.state.reset();
  return CURAND_STATUS_SUCCESS;
}

template <class T, class Fill>
curandStatus_t generate(curandGenerator_t handle, T* output, std::size_t count, bool isNormal,
                        Fill fill, const char* name = __builtin_FUNCTION()) {
  const auto body = [&](Device& device, Generator& generator) {
    if (isNormal && count % 2 != 0)
      return mistaken("api.random_odd", CURAND_STATUS_LENGTH_NOT_MULTIPLE, std::to_string(count));
    if (count == 0) return CURAND_STATUS_SUCCESS;
    if (!generator.state)
      generator.state = std::make_shared<XorwowGenerator>(generator.seed, generator.offset);
    // As in cuRAND, a new seed goes on from here.
    generator.offset += isNormal ? count / 2 : count;
    if (generator.isOnHost) {
      if (!isMapped(toAddress(output), count * sizeof(T)))
        return mistaken("api.random_host_pointer", CURAND_STATUS_OUT_OF_RANGE);
      fill(*generator.state, std::span(output, count));
      return CURAND_STATUS_SUCCESS;
    }
    const auto work = [=, state = generator.state](LibraryRun& run) {
      const View view{"outputPtr", output, sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F,
                      static_cast<std::int64_t>(std::min<std::size_t>(count, INT64_MAX))};
      fill(*state, std::span(reinterpret_cast<T*>(run.reach(view, Direction::Store).data), count));
      run.compute((isNormal ? kCyclesOfNormal : kCyclesOfUniform) * static_cast<double>(count) *
                  (sizeof(T) == 4 ? 1 : 2) / XorwowGenerator::kSequences);
    };
    return submitLibraryWork(device, generator.stream, work) == CUDA_SUCCESS
               ? CURAND_STATUS_SUCCESS
               : CURAND_STATUS_LAUNCH_FAILURE;
  };
  return withGenerator(handle, body, name);
}

template <class T>
auto normalNumbers(T mean, T deviation, bool areLogarithms) {
  return [=](XorwowGenerator& state, std::span<T> values) {
    state.fillNormal(values, mean, deviation);
    for (T& value : areLogarithms ? values : values.first(0)) {
      value = std::exp(value);
    }
  };
}

constexpr auto kUniformNumbers = [](XorwowGenerator& state, auto values) {
  state.fillUniform(values);
};

}  // namespace

curandStatus_t curandCreateGenerator(curandGenerator_t* handle, curandRngType_t type) {
  return createGenerator(handle, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* handle, curandRngType_t type) {
  return createGenerator(handle, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t handle) {
  return withGenerator(handle, [&](Device& device, Generator& generator) {
    if (!generator.isOnHost) device.timeline.synchronize();
    generators.erase(handle);
    return CURAND_STATUS_SUCCESS;
  });
}

curandStatus_t curandGetVersion(int* version) {
  answer(version, CURAND_VERSION);
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t handle, cudaStream_t stream) {
  return withGenerator(handle, [&](Device&, Generator& generator) {
    generator.stream = stream;
    return CURAND_STATUS_SUCCESS;
  });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t handle,
                                                  unsigned long long seed) {
  return withGenerator(handle, [&](Device&, Generator& generator) {
    generator.seed = seed;
    return restart(generator);
  });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t handle, unsigned long long offset) {
  return withGenerator(handle, [&](Device&, Generator& generator) {
    generator.offset = offset;
    return restart(generator);
  });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t handle, curandOrdering_t order) {
  return withGenerator(handle, [&](Device&, Generator& generator) {
    if (order == CURAND_ORDERING_PSEUDO_DEFAULT || order == CURAND_ORDERING_PSEUDO_BEST ||
        order == CURAND_ORDERING_PSEUDO_LEGACY)
      return restart(generator);
    refuse("curandOrdering " + std::to_string(order));
    return CURAND_STATUS_OUT_OF_RANGE;
  });
}

curandStatus_t curandGenerateSeeds(curandGenerator_t handle) {
  return withGenerator(handle, [&](Device&, Generator& generator) { return restart(generator); });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t handle,
                                                       unsigned /*dimensions*/) {
  return withGenerator(handle, [](Device&, Generator&) {
    return mistaken("api.random_not_quasi", CURAND_STATUS_TYPE_ERROR);
  });
}

curandStatus_t curandGenerateLongLong(curandGenerator_t handle, unsigned long long* /*output*/,
                                      std::size_t /*count*/) {
  return withGenerator(handle, [](Device&, Generator&) {
    return mistaken("api.random_not_quasi", CURAND_STATUS_TYPE_ERROR);
  });
}

curandStatus_t curandGenerate(curandGenerator_t handle, unsigned* output, std::size_t count) {
  return generate(
      handle, output, count, false,
      [](XorwowGenerator& state, std::span<unsigned> values) { state.fillBits(values); });
}

curandStatus_t curandGenerateUniform(curandGenerator_t handle, float* output, std::size_t count) {
  return generate(handle, output, count, false, kUniformNumbers);
}

curandStatus_t curandGenerateNormal(curandGenerator_t handle, float* output, std::size_t count,
                                    float mean, float deviation) {
  return generate(handle, output, count, true, normalNumbers(mean, deviation, false));
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t handle, float* output, std::size_t count,
                                       float mean, float deviation) {
  return generate(handle, output, count, true, normalNumbers(mean, deviation, true));
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t handle, double* output,
                                           std::size_t count) {
  return generate(handle, output, count, false, kUniformNumbers);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t handle, double* output,
                                          std::size_t count, double mean, double deviation) {
  return generate(handle, output, count, true, normalNumbers(mean, deviation, false));
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t handle, double* output,
                                             std::size_t count, double mean, double deviation) {
  return generate(handle, output, count, true, normalNumbers(mean, deviation, true));
}
