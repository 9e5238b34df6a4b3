#include "support/support.hpp"

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <thread>

#include "devices/devices.hpp"
#include "toolchain/toolchain.hpp"

namespace warpbook::testing {
namespace {

struct ProcessStatus {
  std::string name;
  char state = 'X';
  pid_t parent = 0;
};

ProcessStatus statusOf(const Path& folder) {
  ProcessStatus status;
  std::string number;
  std::ifstream(folder / "stat") >> number >> status.name >> status.state >> status.parent;
  return status;
}

}  // namespace

Layout product() {
  static const Layout layout = [] {
    const Layout built = Layout::ofThisProgram();
    setenv("XDG_CACHE_HOME", (built.prefix / "tests/缓存 cache").c_str(), 1);
    unsetenv("WARPBOOK_PACKS");
    return built;
  }();
  return layout;
}

Layout courseOfFaults() { return {product().prefix / "tests/故障 course"}; }

const course::Course& builtInCourse() {
  static const course::Course course = course::Course::read(product().share());
  return course;
}

std::vector<std::string> builtInLessonIds() {
  std::vector<std::string> ids;
  for (const course::Lesson& lesson : builtInCourse().lessons) {
    ids.push_back(lesson.id);
  }
  for (const course::Course::Broken& broken : builtInCourse().broken) {
    ids.push_back(broken.id);
  }
  return ids;
}

const wording::Strings& english() {
  static const wording::Strings strings = wording::Strings::ofApplication(product().assets(), "en");
  return strings;
}

std::optional<report::Device> findDevice(const std::string& name) {
  try {
    return devices::chooseDevice(name, product()).device;
  } catch (const Problem& problem) {
    if (name == "gpu" && environmentVariable("WARPBOOK_REQUIRE_GPU") != "1") return std::nullopt;
    throw std::runtime_error(english()(problem.phrase()));
  }
}

Scratch::Scratch(Name name) {
  std::string pattern = std::filesystem::temp_directory_path() /
                        (name == Name::Plain ? "warpbook-XXXXXX" : "warpbook 测试 XXXXXX");
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

Path Scratch::write(const Path& name, const std::string& content) const {
  Path file = path_ / name;
  createFolder(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  if (content.starts_with("#!")) permissions(file, std::filesystem::perms::owner_all);
  return file;
}

Outcome warpbook(const Layout& layout, const std::vector<std::string>& arguments,
                 process::Environment environment) {
  const Scratch scratch;
  environment.insert({{"DISPLAY", ""},
                      {"WAYLAND_DISPLAY", ""},
                      {"LC_ALL", "C"},
                      {"XDG_DATA_HOME", scratch.path()}});
  process::Command command{{"/bin/sh", "-c", R"(exec "$@" 2>"$0")", scratch.path() / "stderr",
                            layout.prefix / "bin/warpbook"},
                           {},
                           environment};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  const process::Completed completed = process::runTool(command, std::chrono::minutes(4));
  const process::ExitStatus& status = completed.status;
  return {status.signal != 0 ? 128 + status.signal : status.code, completed.output,
          readText(scratch.path() / "stderr")};
}

process::Environment standInGpu(const Scratch& scratch, const std::string& changesAsJson) {
  nlohmann::json profile =
      nlohmann::json::parse(readText(product().assets() / "profiles/h100.json"));
  profile.merge_patch(nlohmann::json::parse(changesAsJson));
  return {{"LD_LIBRARY_PATH",
           product().libraries().string() + ":" + environmentVariable("LD_LIBRARY_PATH")},
          {"LD_PRELOAD", "libwarpbook_cudart.so:libwarpbook_cuda.so"},
          {"WARPBOOK_PTXAS", toolchain::Toolchain::find(product()).tool("ptxas").value_or("")},
          {"WARPBOOK_SIMULATOR_PROFILE", scratch.write("card.json", profile.dump())}};
}

std::string problemOf(const std::function<void()>& action) {
  try {
    action();
    return "";
  } catch (const Problem& problem) {
    return english()(problem.phrase());
  }
}

double monotonicSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(45);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

std::vector<pid_t> lessonProcessesOf(pid_t parent) {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const ProcessStatus status = statusOf(entry.path());
    if (status.name == "(program)" && status.parent == parent && status.state != 'Z') {
      children.push_back(std::stoi(entry.path().filename()));
    }
  }
  return children;
}

bool isAlive(pid_t process) {
  const char state = statusOf("/proc/" + std::to_string(process)).state;
  return state != 'X' && state != 'Z';
}

}  // namespace warpbook::testing
