#include "runner/call_sites.hpp"

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <sstream>
#include <utility>

#include "base/problem.hpp"
#include "sources/source_tree.hpp"
#include "sources/variable_names.hpp"

namespace warpbook::runner {
namespace {

constexpr std::chrono::seconds kToolLimit{10};
// The machine code of one line of calls lies well within this many bytes of any of them.
constexpr std::uint64_t kLineReach = 4096;

// A call made within a shared helper, such as a DeviceArray, belongs to the line that used it.
bool isLessonsOwn(const std::string& file) {
  return (file.starts_with("lessons/") && !file.starts_with("lessons/common/")) ||
         file.starts_with("kernels/");
}

// From "FILE:LINE", which may go on with " (discriminator 2)".
report::SourceLine placeIn(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string::npos) return {};
  return {text.substr(0, colon),
          static_cast<int>(std::strtol(text.c_str() + colon + 1, nullptr, 10))};
}

}  // namespace

OwnFiles lessonFiles(const toolchain::Program& program) {
  const Path folder = program.folder;
  // Some of its objects were compiled in folders of their own. Each has a number for a name.
  return {[](const std::string& file) -> std::string {
            static const std::regex kBuildFolder("^.*/[0-9]{6,}/");
            return Path(std::regex_replace(file, kBuildFolder, "")).lexically_normal();
          },
          isLessonsOwn,
          [folder](const report::SourceLine& where) {
            try {
              return report::textOfLine(readText(folder / where.file), where.line);
            } catch (const Problem&) {
              return std::string();  // it has gone since the build
            }
          }};
}

CallSites::CallSites(const toolchain::Toolchain& toolchain, toolchain::Program program,
                     OwnFiles files, const process::Sandbox* sandbox)
    : addr2line_(toolchain.tool("addr2line")),
      objdump_(toolchain.tool("objdump")),
      program_(std::move(program)),
      files_(std::move(files)),
      sandbox_(sandbox) {}

std::vector<std::string> CallSites::linesPrintedBy(process::Command command) const {
  if (sandbox_ != nullptr) {
    command.folder = program_.folder;
    command = confined(command, *sandbox_);
  }
  return split(process::runTool(command, kToolLimit).output, '\n');
}

void CallSites::locate(std::vector<report::Call>& calls) {
  std::vector<std::uint64_t> addresses;
  for (const report::Call& call : calls) {
    addresses.insert(addresses.end(), call.frames.begin(), call.frames.end());
  }
  learn(addresses);
  for (report::Call& call : calls) {
    call.where = innermostOwn(call.frames).where;
  }
}

void CallSites::resolve(report::SourceLine& where) {
  if (!where.hostSite.empty()) {
    where = innermostOwn(where.hostSite.frames).where;
  } else if (!where.file.empty()) {
    where.file = files_.nameOf(where.file);
  }
}

void CallSites::resolve(report::Phrase& phrase) {
  for (auto& [argument, where] : phrase.places) {
    const report::HostSite& site = where.hostSite;
    if (site.empty()) continue;
    if (!words_.contains(site)) words_[site] = wordsFor(site);
    phrase.arguments[argument] = words_[site];
    resolve(where);
  }
}

void CallSites::resolve(report::Finding& finding) {
  resolve(finding.where);
  resolve(finding.message);
  if (!finding.other) return;
  resolve(*finding.other);
  if (finding.other->line == 0) finding.other.reset();
}

void CallSites::resolve(report::Error& error) {
  resolve(error.where);
  resolve(error.explanation);
}

void CallSites::resolve(report::Speed& speed) {
  std::vector<report::SourceLine*> places;
  places.reserve(speed.activities.size());
  for (report::Activity& activity : speed.activities) {
    places.push_back(&activity.where);
  }
  for (report::KernelSpeed& kernel : speed.kernels) {
    places.push_back(&kernel.where);
    for (report::KernelSpeed::LineCost& cost : kernel.lines) {
      places.push_back(&cost.where);
    }
  }
  for (report::Slowdown& slowdown : speed.slowdowns) {
    places.push_back(&slowdown.where);
  }
  // One run of addr2line serves them all.
  std::vector<std::uint64_t> addresses;
  for (const report::SourceLine* where : places) {
    addresses.insert(addresses.end(), where->hostSite.frames.begin(), where->hostSite.frames.end());
  }
  learn(addresses);
  for (report::SourceLine* where : places) {
    resolve(*where);
  }
  for (report::Slowdown& slowdown : speed.slowdowns) {
    resolve(slowdown.message);
    resolve(slowdown.cure);
  }
  for (report::Phrase& note : speed.notes) {
    resolve(note);
  }
}

// addr2line prints each address, then a function and its FILE:LINE, and the same two for each call
// that it was inlined into.
void CallSites::learn(const std::vector<std::uint64_t>& addresses) {
  std::string unknown;
  for (const std::uint64_t address : addresses) {
    if (known_.try_emplace(address).second)
      unknown += (std::ostringstream() << std::hex << address << '\n').str();
  }
  if (!addr2line_ || unknown.empty()) return;
  const process::Command command{.arguments = {*addr2line_, "--addresses", "--functions",
                                               "--inlines", "-e", program_.executable()},
                                 .input = unknown};
  const std::vector<std::string> lines = linesPrintedBy(command);
  std::uint64_t address = 0;
  for (std::size_t index = 0; index + 1 < lines.size(); ++index) {
    if (lines[index].starts_with("0x")) {
      address = std::strtoull(lines[index].c_str(), nullptr, 16);
    } else if (address != 0) {
      report::SourceLine where = placeIn(lines[index + 1]);
      where.file = files_.nameOf(where.file);
      known_[address].push_back({lines[index++], where, address});
    }
  }
}

// A launch goes through a function that nvcc writes on the kernel's own line, which calls a stub.
CallSites::Frame CallSites::innermostOwn(const std::vector<std::uint64_t>& addresses) {
  learn(addresses);
  bool belowStub = false;
  for (const std::uint64_t address : addresses) {
    for (const Frame& frame : known_[address]) {
      const bool stub = frame.function.find("__device_stub_") != std::string::npos;
      const bool generated = std::exchange(belowStub, stub) || stub;
      if (!generated && frame.where.line > 0 && files_.isOwn(frame.where.file)) return frame;
    }
  }
  return {};
}

std::string CallSites::wordsFor(const report::HostSite& site) {
  const Frame frame = innermostOwn(site.frames);
  if (frame.where.line == 0) return site.call;
  std::string call = site.call.substr(0, site.call.find('_'));  // without _v2 or _ptsz
  const std::string line = files_.textOf(frame.where);
  // In C++ the one is a template of the toolkit's that calls the other.
  if (call == "cudaHostAlloc" && line.find("cudaMallocHost") != std::string::npos)
    call = "cudaMallocHost";
  const std::vector<std::string> variables = sources::variablesSetBy(line, call);
  std::string name = variables.size() == 1 ? variables.front() : "";
  if (variables.size() > 1) {
    const std::vector<std::uint64_t> calls = callsBeside(frame, call);
    const auto ours = std::ranges::upper_bound(calls, frame.address);
    if (calls.size() == variables.size() && ours != calls.begin())
      name = variables[ours - calls.begin() - 1];
  }
  return (name.empty() ? call : name) + " (" + Path(frame.where.file).filename().string() + ":" +
         std::to_string(frame.where.line) + ")";
}

// Debugging information has no columns here, so calls on one line are told apart by their order.
std::vector<std::uint64_t> CallSites::callsBeside(const Frame& frame,
                                                  const std::string& call) const {
  if (!objdump_) return {};
  const process::Command command{
      {*objdump_, "--disassemble", "--line-numbers", "--no-show-raw-insn",
       "--start-address=" + std::to_string(frame.address - std::min(frame.address, kLineReach)),
       "--stop-address=" + std::to_string(frame.address + kLineReach), program_.executable()}};
  std::vector<std::uint64_t> calls;
  bool onLine = false;
  for (const std::string& line : linesPrintedBy(command)) {
    if (!line.starts_with(' ')) {
      const report::SourceLine place = placeIn(line);
      if (place.line > 0)
        onLine = place.line == frame.where.line && files_.nameOf(place.file) == frame.where.file;
    } else if (onLine && line.find("call ") != std::string::npos) {
      if (line.find(call) != std::string::npos)
        calls.push_back(std::strtoull(line.c_str(), nullptr, 16));
    }
  }
  return calls;
}

}  // namespace warpbook::runner
