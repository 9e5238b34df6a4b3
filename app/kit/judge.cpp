#include "kit/judge.hpp"

#include <cuda.h>

#include <algorithm>
#include <map>
#include <random>

#include "kit/judge_kernel.hpp"
#include "kit/judge_keys.hpp"
#include "kit/kit.hpp"
#include "kit/session.hpp"

namespace kit {
namespace {

// The judging of one answer.
struct Run {
  int cases = 0;
  int launches = 0;
  bool failed = false;
};

Run run;
void (*allCases)() = nullptr;

// Nothing may be thrown at the judge, which has another C++ runtime than this library.
void unlessFailed(const auto& step) {
  if (run.failed) return;
  try {
    step();
  } catch (const Failure& failure) {
    run.failed = true;
    detail::fail(failure.error);
  }
}

std::uint64_t seedOf(int number) {
  const std::int64_t* ofAnswer = detail::findNumber(std::string(keys::kSeed).c_str());
  return number == 1 || ofAnswer == nullptr ? number : *ofAnswer + number;
}

void judgeOneAnswer() {
  // The judge's calls are nothing to the student, and finding their lines takes time.
  const Unrecorded unrecorded;
  run = {};
  allCases();
}

}  // namespace

struct Case::State {
  struct Allocation {
    std::string name;
    CUdeviceptr address = 0;
    std::size_t bytes = 0;
    Use use = Use::Output;
    std::vector<unsigned char> original;  // of an input
  };

  int number = ++run.cases;
  std::mt19937_64 random{seedOf(number)};
  std::vector<Allocation> arrays;
  std::map<int, CUstream> streams;
  bool bySymbol = false;
  bool wrong = false;

  CUstream stream(int name) {
    if (name != 0 && !streams.contains(name))
      CHECK(cuStreamCreate(&streams[name], CU_STREAM_DEFAULT));
    return name != 0 ? streams[name] : nullptr;
  }

  template <class T>
  [[nodiscard]] std::vector<T> read(const Allocation& array) const {
    std::vector<T> values(array.bytes / sizeof(T));
    CHECK(cuMemcpyDtoH(values.data(), array.address, array.bytes));
    return values;
  }

  template <class T, class... How>
  void expect(const Array<T>& output, const std::vector<T>& expected, How... how) {
    unlessFailed([&] {
      const Allocation& array = arrays[output.id];
      wrong |= !verify(array.name, read<T>(array), expected, how...);
    });
  }

  void checkUnchanged(const Allocation& array) {
    if (read<unsigned char>(array) == array.original) return;
    verify({.what = say(std::string(keys::kInput), array.name), .checked = 1, .wrong = 1});
    wrong = true;
  }
};

Case::Case(std::initializer_list<Setting> settings) : state_(new State) {
  std::string inputs;
  for (const Setting& setting : settings) {
    inputs += (inputs.empty() ? "" : ", ") + (setting.name + (" = " + toText(setting.value)));
  }
  if (run.failed) return;
  note(say(std::string(keys::kCaseBegins), inputs, std::to_string(run.launches)));
}

Case::~Case() {
  for (const State::Allocation& array : state_->arrays) {
    if (array.use == Use::Input) unlessFailed([&] { state_->checkUnchanged(array); });
    cuMemFree(array.address);
  }
  for (const auto& [name, stream] : state_->streams) {
    cuStreamDestroy(stream);
  }
  // The later cases would only repeat a finding.
  bool found = false;
  detail::tell("warpbookSimulatorAskForErrors", &found);
  run.failed |= state_->wrong || found;
  delete state_;
}

std::vector<float> Case::floats(int count, float low, float high) {
  return randomFloats(count, low, high, static_cast<unsigned>(state_->random()));
}

std::vector<unsigned> Case::integers(int count, unsigned least, unsigned most) {
  const std::uint64_t choices = std::uint64_t{most} - least + 1;
  std::vector<unsigned> values(count);
  for (unsigned& value : values) {
    value = least + static_cast<unsigned>(state_->random() % choices);
  }
  return values;
}

std::vector<int> Case::ints(int count, int least, int most) {
  std::vector<int> values;
  for (const unsigned step : integers(count, 0, static_cast<unsigned>(most) - least)) {
    values.push_back(static_cast<int>(least + step));
  }
  return values;
}

std::vector<unsigned char> Case::bytes(int count, unsigned least, unsigned most) {
  const std::vector<unsigned> values = integers(count, least, most);
  return {values.begin(), values.end()};
}

int Case::add(const NewArray& array) {
  unlessFailed([&] {
    note(say(std::string(keys::kArray), array.name, std::to_string(array.line),
             std::to_string(array.elementBytes)));
    State::Allocation allocation{array.name, 0, array.bytes, array.use};
    CHECK(cuMemAlloc(&allocation.address, array.bytes));
    const auto* content = static_cast<const unsigned char*>(array.content);
    if (array.use == Use::Input) allocation.original.assign(content, content + array.bytes);
    state_->arrays.push_back(allocation);
    if (content != nullptr) {
      CHECK(cuMemcpyHtoD(allocation.address, content, array.bytes));
      return;
    }
    CHECK(cuMemsetD8(allocation.address, kPoison, array.bytes));
    CHECK(cuCtxSynchronize());
    detail::tell("warpbookSimulatorMarkPoison", allocation.address);
  });
  return static_cast<int>(state_->arrays.size()) - 1;
}

void Case::launch(const char* kernel, const LaunchShape& shape,
                  std::initializer_list<Argument> arguments) {
  unlessFailed([&] {
    std::vector<detail::Parameter> parameters;
    std::vector<unsigned long long> values;
    for (const Argument& argument : arguments) {
      if (argument.array < 0) {
        parameters.push_back({argument.type, sizeof(int)});
        values.push_back(argument.bits);
        continue;
      }
      const State::Allocation& array = state_->arrays[argument.array];
      const std::string qualifier = array.use == Use::Input ? "const " : "";
      parameters.push_back({qualifier + argument.type + "*", sizeof(CUdeviceptr)});
      values.push_back(array.address);
    }
    std::vector<void*> addresses(values.size());
    std::ranges::transform(values, addresses.begin(), [](auto& value) { return &value; });
    CUfunction function = detail::answersKernel(kernel, parameters, state_->bySymbol);
    const auto& [grid, block, sharedBytes, stream] = shape;
    CHECK(cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z, sharedBytes,
                         state_->stream(stream), addresses.data(), nullptr));
    ++run.launches;
    if (stream == 0) CHECK(cuCtxSynchronize());
  });
}

void Case::findKernelsBySymbol() { state_->bySymbol = true; }

void Case::expect(const Array<float>& array, const std::vector<float>& expected, double tolerance,
                  std::size_t columns) {
  state_->expect(array, expected, tolerance, columns);
}

void Case::expect(const Array<unsigned>& array, const std::vector<unsigned>& expected) {
  state_->expect(array, expected);
}

void Case::expect(const Array<int>& array, const std::vector<int>& expected) {
  state_->expect(array, expected);
}

int judge(void (*cases)()) {
  allCases = cases;
  return serve(judgeOneAnswer);
}

}  // namespace kit
