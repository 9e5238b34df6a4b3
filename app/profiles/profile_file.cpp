#include "profiles/profile_file.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string_view>

#include "base/numbers.hpp"
#include "base/problem.hpp"

namespace warpbook::profiles {
namespace {

using Json = nlohmann::json;
using Values = std::map<std::string, const Json*>;

constexpr std::size_t kLongestName = 200;  // cudaDeviceProp has room for 255 bytes
constexpr int kDeepestNesting = 8;
constexpr double kLargestInt = 2147483647;
constexpr double kKibi = 1024;
constexpr double kMebi = kKibi * kKibi;
// No card is this many times faster or slower than the default one.
constexpr double kLargestFactor = 1000;

struct Range {
  double least = 0;
  double most = kLargestInt;
};

// By the start of the key. The first that fits counts.
constexpr std::pair<std::string_view, Range> kPropertyRanges[] = {
    {"major", {1, 99}},
    {"minor", {0, 9}},
    {"warpSize", {32, 32}},
    {"multiProcessorCount", {1, 1024}},
    {"maxThreadsPerBlock", {32, 1024}},
    {"maxThreadsPerMultiProcessor", {32, 8192}},
    {"maxBlocksPerMultiProcessor", {1, 256}},
    {"maxThreadsDim", {1, 1024}},
    {"maxGridSize", {1, kLargestInt}},
    {"regsPer", {kKibi, kMebi}},
    {"sharedMemPer", {kKibi, 16 * kMebi}},
    {"reservedSharedMemPerBlock", {0, 64 * kKibi}},
    {"totalGlobalMem", {kMebi, 16 * kMebi * kMebi}},
    {"simulatedMemoryBytes", {0, 16 * kMebi * kMebi}},
    {"l2CacheSize", {0, kKibi * kMebi}},
    {"memoryBusWidth", {1, 64 * kKibi}},
    {"asyncEngineCount", {0, 64}},
    {"textureAlignment", {1, kMebi}},
    {"cudaDevAttrClockRate", {1e4, 1e8}},  // in kHz
    {"cudaDevAttrMemoryClockRate", {1e4, 1e8}},
};

bool isOfTimeModel(const std::string& key) { return key.starts_with("time."); }

Range rangeOf(const std::string& key, double usual) {
  if (isOfTimeModel(key)) {
    // The model divides by its rates.
    const bool isRate = key.find("Per") != std::string::npos;
    return {isRate ? usual / kLargestFactor : 0, std::max(usual, 1.0) * kLargestFactor};
  }
  for (const auto& [start, range] : kPropertyRanges) {
    if (key.starts_with(start)) return range;
  }
  return {};
}

Json parse(const Path& file) {
  std::error_code ignored;
  if (!is_regular_file(file, ignored)) throw Problem("profiles.no_file", {file});
  const auto limitDepth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > kDeepestNesting) throw Problem("profiles.not_a_profile", {file});
    return true;
  };
  try {
    return Json::parse(readText(file), limitDepth);
  } catch (const Json::exception& error) {
    const std::string_view words = error.what();
    const std::string_view reason = words.substr(words.find("] ") + 2);
    throw Problem("profiles.not_json", {file, std::string(reason.substr(0, reason.find(';')))});
  }
}

void flatten(const Json& object, const std::string& prefix, Values& values) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_object() && !value.empty()) {
      flatten(value, prefix + key + '.', values);
    } else {
      values[prefix + key] = &value;
    }
  }
}

Values valuesOf(const Json& json) {
  Values values;
  if (json.is_object()) flatten(json, "", values);
  return values;
}

// NaN if it is no number.
double numberOf(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  return value.is_number() ? value.get<double>() : std::nan("");
}

std::string textOf(const Values& values, const std::string& key) {
  const auto found = values.find(key);
  return found != values.end() && found->second->is_string() ? found->second->get<std::string>()
                                                             : "";
}

std::string shortly(const Json& value) {
  constexpr std::size_t kMostCharacters = 40;
  return value.dump(-1, ' ', true).substr(0, kMostCharacters);
}

double checkedNumber(const Path& file, const std::string& key, const Json& value, double usual) {
  const double number = numberOf(value);
  const auto [least, most] = rangeOf(key, usual);
  const bool isWhole = !isOfTimeModel(key);
  if (number >= least && number <= most && (!isWhole || number == std::floor(number)))
    return number;
  const auto written = [&](double limit) {
    return isWhole ? std::to_string(std::llround(limit)) : significant(limit, 3);
  };
  throw Problem(isWhole ? "profiles.bad_property" : "profiles.bad_constant",
                {file, key, shortly(value), written(least), written(most), written(usual)});
}

}  // namespace

ProfileFile read(const Path& file, const Path& defaults) {
  const Json own = parse(file);
  const Values values = valuesOf(own);
  ProfileFile profile{textOf(values, "name"), textOf(values, "card"), textOf(values, "measured")};
  if (profile.name.empty()) throw Problem("profiles.not_a_profile", {file});
  const auto isControl = [](unsigned char character) { return character < ' '; };
  if (profile.name.size() > kLongestName || std::ranges::any_of(profile.name, isControl))
    throw Problem("profiles.bad_name", {file, std::to_string(kLongestName)});

  const Json usual = file == defaults ? own : parse(defaults);
  for (const auto& [key, value] : valuesOf(usual)) {
    if (!std::isnan(numberOf(*value))) profile.numbers[key] = numberOf(*value);
  }
  for (const auto& [key, value] : values) {
    const auto known = profile.numbers.find(key);
    if (known != profile.numbers.end()) {
      known->second = checkedNumber(file, key, *value, known->second);
    } else if (value->is_number()) {
      profile.unusedKeys.push_back(key);
    }
  }
  return profile;
}

}  // namespace warpbook::profiles
