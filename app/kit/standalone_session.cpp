// An exported lesson's one run, in place of session.cpp.
#include <cuda.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>

#include "base/wsl.hpp"
#include "kit/kit.hpp"
#include "kit/session.hpp"
#include "kit/standalone.hpp"
#include "report/channel.hpp"

namespace kit {
namespace standalone {
namespace {

using warpbook::report::toString;
using warpbook::report::Value;
using warpbook::report::Values;

constexpr std::string_view kUnguarded = "--unguarded";

warpbook::report::Request theRequest;

[[noreturn]] void refuse(const Phrase& why) {
  std::fprintf(stderr, "%s\n", inWords(why).c_str());
  std::exit(2);
}

// A lesson's main takes no arguments.
std::vector<std::string> commandLine() {
  std::ifstream file("/proc/self/cmdline");
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) {
    words.push_back(word);
  }
  if (!words.empty()) words.erase(words.begin());
  return words;
}

Value parse(const Parameter& parameter, const std::string& typed) {
  std::string names;
  for (const Value& choice : parameter.choices) {
    if (toString(choice) == typed) return choice;
    names += (names.empty() ? "" : ", ") + toString(choice);
  }
  if (!names.empty()) refuse(say("standalone.not_a_choice", parameter.name, typed, names));
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), number);
  if (error != std::errc() || *end != '\0' || number < parameter.least || number > parameter.most)
    refuse(say("standalone.out_of_range", parameter.name, typed, parameter.least, parameter.most));
  return number;
}

Values readSettings(const std::vector<Parameter>& parameters,
                    const std::vector<std::string>& words) {
  Values values;
  for (const std::string& word : words) {
    const std::size_t equals = word.find('=');
    const auto parameter = std::ranges::find(parameters, word.substr(0, equals), &Parameter::name);
    if (equals == std::string::npos || parameter == parameters.end())
      refuse(say("standalone.usage", word));
    values[parameter->name] = parse(*parameter, word.substr(equals + 1));
  }
  return values;
}

Values withDefaults(const std::vector<Parameter>& parameters, Values values) {
  const auto numberOf = [&](const std::string& name) {
    return name.empty() ? 1 : std::get<std::int64_t>(values.at(name));
  };
  for (const Parameter& parameter : parameters) {
    if (!values.emplace(parameter.name, parameter.value).second || parameter.follows.empty())
      continue;
    const std::int64_t divisor = std::max<std::int64_t>(numberOf(parameter.dividedBy), 1);
    values[parameter.name] = std::min<std::int64_t>(
        (numberOf(parameter.follows) * parameter.times + divisor - 1) / divisor, INT32_MAX);
  }
  return values;
}

struct Card {
  std::string name;
  bool mayHaveWatchdog = false;
};

// Its context stays current, for the kit's timers.
Card openDevice() {
  try {
    CUdevice handle = 0;
    CUcontext context = nullptr;
    std::array<char, 256> name{};
    CHECK(cuInit(0));
    CHECK(cuDeviceGet(&handle, 0));
    CHECK(cuDeviceGetName(name.data(), name.size(), handle));
    CHECK(cuDevicePrimaryCtxRetain(&context, handle));
    CHECK(cuCtxSetCurrent(context));
    int timeout = 0;
    CHECK(cuDeviceGetAttribute(&timeout, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, handle));
    // Under WSL2, Windows's watchdog is there whatever the driver says.
    return {name.data(), timeout != 0 || warpbook::runningUnderWsl()};
  } catch (const Failure& failure) {
    refuse(say("standalone.no_device", failure.error.name));
  }
}

std::string listed(const Values& values) {
  std::string text;
  for (const auto& [name, value] : values) {
    text += (text.empty() ? "" : " ") + name + "=" + toString(value);
  }
  return text;
}

template <class T>
const T* valueNamed(const char* name) {
  const auto found = theRequest.values.find(name);
  return found == theRequest.values.end() ? nullptr : std::get_if<T>(&found->second);
}

}  // namespace
}  // namespace standalone

const warpbook::report::Request& detail::request() { return standalone::theRequest; }

bool detail::beginRun() {
  const standalone::Lesson lesson = standalone::describeLesson();
  std::vector<std::string> words = standalone::commandLine();
  const bool guarded = std::erase(words, standalone::kUnguarded) == 0;
  standalone::Values settings = standalone::readSettings(lesson.parameters, words);
  // Some lessons read their kernels, or their PTX, as they run.
  std::error_code ignored;
  const auto own = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  if (exists(own / "lessons", ignored)) current_path(own, ignored);
  if (exists(own / "warpbook/ptxas", ignored))
    setenv("WARPBOOK_PTXAS", (own / "warpbook/ptxas").c_str(), 0);

  const standalone::Card card = standalone::openDevice();
  standalone::Values& values = standalone::theRequest.values;
  values = standalone::withDefaults(lesson.parameters, settings);
  standalone::Values held;
  if (guarded && card.mayHaveWatchdog) {
    held = heldDown(lesson.guard, values);
    for (const auto& [name, most] : held) {
      settings[name] = most;
    }
    values = standalone::withDefaults(lesson.parameters, settings);
    if (const Phrase why = objection(lesson.guard, values, card.name); !why.empty())
      standalone::refuse(why);
  }
  std::printf("%s\n%s\n%s\n\n", lesson.title.c_str(), card.name.c_str(),
              standalone::listed(values).c_str());
  if (!held.empty()) note(say("standalone.made_smaller", card.name, standalone::listed(held)));
  return true;
}

void detail::fail(const warpbook::report::Error& error) { warpbook::report::channel::send(error); }

void detail::endRun() { std::exit(standalone::printVerdict()); }

const std::int64_t* detail::findNumber(const char* name) {
  return standalone::valueNamed<std::int64_t>(name);
}
const std::string* detail::findChoice(const char* name) {
  return standalone::valueNamed<std::string>(name);
}

// There is no list of calls to stay off.
Unrecorded::Unrecorded() = default;
Unrecorded::~Unrecorded() {}  // NOLINT(modernize-use-equals-default)

int device() { return 0; }

void show(const Figure& figure) { warpbook::report::channel::send(figure); }
void note(const Phrase& text) { warpbook::report::channel::send(warpbook::report::Note{text}); }

}  // namespace kit
