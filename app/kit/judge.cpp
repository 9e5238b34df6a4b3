#include "kit/judge.hpp"

#include <cuda.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <random>
#include <utility>

#include "kit/judge_kernel.hpp"
#include "kit/judge_output.hpp"
#include "kit/judge_values.hpp"
#include "kit/kit.hpp"
#include "kit/session.hpp"
#include "report/judge_keys.hpp"

namespace kit {
namespace {

// The two plain orders, and two shuffles.
constexpr unsigned kSchedules = 4;

// The judging of one answer.
struct Run {
  int cases = 0;  // under this schedule
  int launches = 0;
  bool failed = false;
  unsigned schedule = keys::kLowestFirst;
  Values pattern = Values::Random;
  bool rangeCrossedZero = false;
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
  const std::int64_t* ofRun = detail::findNumber(std::string(keys::kSeed).c_str());
  if (number == 1 || ofRun == nullptr) return number;
  return (static_cast<std::uint64_t>(*ofRun) << 32) + number;
}

bool triesEveryCase() {
  return detail::findNumber(std::string(keys::kEveryCase).c_str()) != nullptr;
}

// Without atomics or volatile accesses, a kernel that has no race gives one result in every order.
bool orderMatters() {
  bool matters = true;
  detail::tell("warpbookSimulatorAskIfOrderMatters", &matters);
  return matters && detail::request().extras.checked;
}

// Only the answer's launches count for its Speed, and only in the usual order.
struct Profiled {
  Profiled() {
    if (run.schedule == keys::kLowestFirst) detail::pauseSpeed(false);
  }
  ~Profiled() {
    if (run.schedule == keys::kLowestFirst) detail::pauseSpeed(true);
  }
  Profiled(const Profiled&) = delete;
  Profiled& operator=(const Profiled&) = delete;
};

void judgeOneAnswer() {
  // The judge's calls are nothing to the student, and finding their lines takes time.
  const Unrecorded unrecorded;
  run = {};
  detail::tell("warpbookSimulatorBeginJudging");
  allCases();
  while (!run.failed && !triesEveryCase() && ++run.schedule < kSchedules && orderMatters()) {
    detail::tell("warpbookSimulatorSetSchedule", run.schedule);
    run.cases = 0;
    allCases();
  }
  detail::tell("warpbookSimulatorSetSchedule", keys::kLowestFirst);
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
  std::optional<detail::HeldOutput> output;

  template <class T>
  std::vector<T> inPattern(std::vector<T> values, T least, T most) {
    run.rangeCrossedZero |= least < T{0} && most > T{0};
    return detail::arranged(std::move(values), run.pattern, least, most, random);
  }

  template <class T>
  std::vector<T> wholeNumbers(int count, T least, T most) {
    const auto choices = static_cast<std::uint64_t>(std::int64_t{most} - least + 1);
    std::vector<T> values(count);
    for (T& value : values) {
      value = static_cast<T>(least + static_cast<std::int64_t>(random() % choices));
    }
    return inPattern(std::move(values), least, most);
  }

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
  void expect(const Array<T>& result, const std::vector<T>& expected, How... how) {
    unlessFailed([&] {
      const Allocation& array = arrays[result.id];
      wrong |= !detail::verifyArray(array.name, read<T>(array), expected, how...);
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
  const std::string pattern = detail::nameOf(run.pattern);
  if (run.pattern != Values::Random)
    inputs += (inputs.empty() ? "values = " : ", values = ") + pattern;
  note(say(std::string(keys::kCaseBegins), inputs, std::to_string(run.launches),
           std::to_string(state_->number), pattern, std::to_string(run.schedule)));
  if (run.schedule != keys::kLowestFirst) state_->output.emplace();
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
  if (!triesEveryCase()) {
    run.failed |= state_->wrong || found;
  } else if (!run.failed && !state_->wrong) {
    note(say(std::string(keys::kCaseIsRight)));
  }
  if (run.failed && state_->output) state_->output->keep();
  delete state_;
}

std::vector<float> Case::floats(int count, float low, float high) {
  const auto seed = static_cast<unsigned>(state_->random());
  return state_->inPattern(randomFloats(count, low, high, seed), low, high);
}

std::vector<double> Case::doubles(int count, double low, double high) {
  std::vector<double> values(count);
  for (double& value : values) {
    value = low + (high - low) * std::ldexp(static_cast<double>(state_->random() >> 11), -53);
  }
  return state_->inPattern(std::move(values), low, high);
}

std::vector<unsigned> Case::integers(int count, unsigned least, unsigned most) {
  return state_->wholeNumbers(count, least, most);
}

std::vector<int> Case::ints(int count, int least, int most) {
  return state_->wholeNumbers(count, least, most);
}

std::vector<unsigned char> Case::bytes(int count, unsigned least, unsigned most) {
  const std::vector<unsigned> values = integers(count, least, most);
  return {values.begin(), values.end()};
}

std::size_t Case::randomBelow(std::size_t end) { return state_->random() % end; }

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

void Case::fillConstant(const char* name, const void* content, std::size_t bytes) {
  unlessFailed([&] { CHECK(cuMemcpyHtoD(detail::answersVariable(name, bytes), content, bytes)); });
}

LaunchShape Case::askForShape(const char* kernel, std::initializer_list<Argument> arguments,
                              int line) {
  const std::array<Array<int>, 2> extents = {output<int>("grid", 3, line),
                                             output<int>("block", 3, line)};
  std::vector<Argument> all = {extents[0].as("dim3"), extents[1].as("dim3")};
  all.insert(all.end(), arguments);
  if (!run.failed) note(say(std::string(keys::kAsksShape), std::to_string(run.launches)));
  launchWith(kernel, {1, 1}, all);
  LaunchShape shape{1, 1};
  unlessFailed([&] {
    const std::vector<int> grid = state_->read<int>(state_->arrays[extents[0].id]);
    const std::vector<int> block = state_->read<int>(state_->arrays[extents[1].id]);
    shape = {{grid[0], grid[1], grid[2]}, {block[0], block[1], block[2]}};
    detail::checkChosenShape(kernel, shape);
  });
  return shape;
}

void Case::launch(const char* kernel, const LaunchShape& shape,
                  std::initializer_list<Argument> arguments) {
  launchWith(kernel, shape, arguments);
}

void Case::launchWith(const char* kernel, const LaunchShape& shape,
                      const std::vector<Argument>& arguments) {
  unlessFailed([&] {
    std::vector<detail::Parameter> parameters;
    std::vector<unsigned long long> values;
    for (const Argument& argument : arguments) {
      if (argument.array < 0) {
        parameters.push_back({argument.type, argument.bytes});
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
    CUstream queue = state_->stream(stream);
    {
      const Profiled profiled;
      CHECK(cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z, sharedBytes,
                           queue, addresses.data(), nullptr));
    }
    ++run.launches;
    if (stream == 0) CHECK(cuCtxSynchronize());
  });
}

void Case::findKernelsBySymbol() { state_->bySymbol = true; }

void Case::expect(const Array<float>& array, const std::vector<float>& expected, double tolerance,
                  std::size_t columns) {
  state_->expect(array, expected, tolerance, columns);
}

void Case::expect(const Array<double>& array, const std::vector<double>& expected, double tolerance,
                  std::size_t columns) {
  state_->expect(array, expected, tolerance, columns);
}

void Case::expect(const Array<unsigned char>& array, const std::vector<unsigned char>& expected,
                  std::size_t columns) {
  state_->expect(array, expected, 0, columns);
}

void Case::expect(const Array<unsigned>& array, const std::vector<unsigned>& expected) {
  state_->expect(array, expected);
}

void Case::expect(const Array<int>& array, const std::vector<int>& expected) {
  state_->expect(array, expected);
}

void withValues(Values pattern, void (*cases)()) {
  const Values before = std::exchange(run.pattern, pattern);
  cases();
  run.pattern = before;
}

void withEdgeValues(void (*cases)()) {
  run.rangeCrossedZero = false;
  for (const Values pattern :
       {Values::Ties, Values::Rising, Values::Falling, Values::Least, Values::Greatest}) {
    withValues(pattern, cases);
  }
  if (run.rangeCrossedZero) withValues(Values::Zero, cases);
}

int judge(void (*cases)()) {
  allCases = cases;
  detail::serveAsJudge();
  return serve(judgeOneAnswer);
}

}  // namespace kit
