#include "simulator/device/profile.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace warpbook::simulator {
namespace {

void collectNumbers(const nlohmann::json& object, const std::string& prefix, Profile& profile) {
  for (auto entry = object.begin(); entry != object.end(); ++entry) {
    const std::string key = prefix + entry.key();
    if (entry->is_object()) collectNumbers(*entry, key + '.', profile);
    if (entry->is_number()) profile.numbers[key] = entry->get<double>();
    if (entry->is_boolean()) profile.numbers[key] = entry->get<bool>() ? 1 : 0;
  }
}

}  // namespace

double Profile::number(std::string_view key) const {
  const auto found = numbers.find(key);
  if (found == numbers.end() || found->second < 0) {
    throw std::runtime_error(std::string(key) + " is missing or negative");
  }
  return found->second;
}

std::int64_t Profile::integer(std::string_view key) const {
  return static_cast<std::int64_t>(number(key));
}

int Profile::capability() const {
  return static_cast<int>(10 * integer("major") + integer("minor"));
}

Profile readProfile(const std::string& path) {
  std::ifstream file(path);
  const nlohmann::json json = nlohmann::json::parse(file, nullptr, false);
  if (!json.is_object() || !json.contains("name") || !json["name"].is_string()) {
    throw std::runtime_error("expected a JSON object with a name");
  }
  Profile profile{.name = json["name"].get<std::string>()};
  collectNumbers(json, "", profile);
  // The model divides by these.
  for (const char* key : {"multiProcessorCount", "cudaDevAttrClockRate",
                          "time.deviceBytesPerNanosecond", "time.hostBytesPerNanosecond"}) {
    if (profile.number(key) < 1) throw std::runtime_error(std::string(key) + " must be at least 1");
  }
  return profile;
}

}  // namespace warpbook::simulator
