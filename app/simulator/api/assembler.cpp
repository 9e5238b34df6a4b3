#include "simulator/api/assembler.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <list>
#include <sstream>

#include "base/slot_cache.hpp"
#include "base/wire.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::size_t kAssembliesKept = 256;

// A file with no name, so that nothing is left behind if the process is killed.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents = "") {
    // Above the numbers that the child gives these files, so that giving one overwrites no other.
    const int created = memfd_create("warpbook", MFD_CLOEXEC);
    descriptor_ = fcntl(created, F_DUPFD_CLOEXEC, 4);
    close(created);
    while (!contents.empty()) {
      const ssize_t written = write(descriptor_, contents.data(), contents.size());
      if (written <= 0) break;
      contents.remove_prefix(written);
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  [[nodiscard]] int descriptor() const { return descriptor_; }

  [[nodiscard]] std::string contents() const {
    std::string text(std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0), '\0');
    text.resize(std::max<ssize_t>(pread(descriptor_, text.data(), text.size(), 0), 0));
    return text;
  }

 private:
  int descriptor_;
};

std::vector<char*> environmentWithoutPreload() {
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("LD_PRELOAD=")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

// Returns all that ptxas printed.
std::string runAssembler(const Module& module, const std::string& text, int architecture) {
  const char* chosen = std::getenv("WARPBOOK_PTXAS");
  std::vector<std::string> words{chosen != nullptr ? chosen : "ptxas", "--verbose",
                                 "--gpu-name=sm_" + std::to_string(architecture),
                                 "--output-file=/proc/self/fd/3", "/proc/self/fd/0"};
  if (module.maxRegisters > 0)
    words.push_back("--maxrregcount=" + std::to_string(module.maxRegisters));
  if (module.sources.size() > 1) words.emplace_back("--compile-only");
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) {
    arguments[index] = words[index].data();
  }

  const MemoryFile source(text);
  const MemoryFile log;
  const MemoryFile machineCode;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, source.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, machineCode.descriptor(), 3);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(),
                                 environmentWithoutPreload().data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return words[0] + ": " + std::strerror(error);
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return log.contents();
}

// The lines that matter are "Function properties for NAME", "N bytes stack frame, ..." and
// "Used N registers, ...".
Assembly readLog(const std::string& log) {
  Assembly assembly{.log = log};
  std::istringstream words(log);
  std::string name;
  std::array<std::string, 3> last;  // the latest word first
  for (std::string word; words >> word;) {
    last = {word, last[0], last[1]};
    if (last[2] == "properties" && last[1] == "for") name = word;
    if (last[1] == "bytes" && word == "stack") {
      assembly.kernels[name].localBytes =
          static_cast<int>(std::strtol(last[2].c_str(), nullptr, 10));
    }
    if (last[2] == "Used" && word.starts_with("registers")) {
      assembly.kernels[name].registers =
          static_cast<int>(std::strtol(last[1].c_str(), nullptr, 10));
      assembly.succeeded = true;
    }
  }
  return assembly;
}

// Files that are linked are assembled one by one, so a kernel's figures leave out what it calls in
// another file.
Assembly assembleFor(const Module& module, int architecture) {
  std::string log;
  for (const std::string& text : module.sources) {
    log += runAssembler(module, text, architecture);
  }
  return readLog(log);
}

Assembly assembleAndTime(const Module& module, int capability) {
  const auto start = std::chrono::steady_clock::now();
  Assembly assembly = assembleFor(module, capability);
  // The profile may be of a card that this toolkit does not know.
  if (!assembly.succeeded && module.target != capability)
    assembly = assembleFor(module, module.target);
  assembly.milliseconds =
      std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
  return assembly;
}

// An answer on disk is the microseconds that ptxas took, and then its log.
Assembly assembleOrRecall(const Module& module, int capability) {
  const std::string folder = environmentVariable("WARPBOOK_PTXAS_CACHE");
  if (folder.empty()) return assembleAndTime(module, capability);
  wire::Message question = module.sources;
  append(question, {std::to_string(capability), std::to_string(module.maxRegisters),
                    environmentVariable("WARPBOOK_PTXAS")});
  const SlotCache disk(folder);
  const auto answer = wire::unpack(disk.find(wire::pack(question)).value_or(""));
  if (answer && answer->size() == 2) {
    Assembly assembly = readLog(answer->back());
    assembly.milliseconds =
        static_cast<float>(std::strtol(answer->front().c_str(), nullptr, 10)) / 1000;
    return assembly;
  }
  Assembly assembly = assembleAndTime(module, capability);
  const std::string microseconds = std::to_string(static_cast<long>(1000 * assembly.milliseconds));
  if (assembly.succeeded)
    disk.store(wire::pack(question), wire::pack({microseconds, assembly.log}));
  return assembly;
}

struct Remembered {
  std::vector<std::string> sources;
  int maxRegisters;
  std::shared_ptr<const Assembly> assembly;
};

std::shared_ptr<const Assembly> recall(const std::vector<std::string>& sources, int maxRegisters,
                                       const std::function<Assembly()>& otherwise) {
  // The latest used comes first. Never destroyed, like the device.
  static auto& cache = *new std::list<Remembered>;
  for (auto entry = cache.begin(); entry != cache.end(); ++entry) {
    if (entry->maxRegisters != maxRegisters || entry->sources != sources) continue;
    cache.splice(cache.begin(), cache, entry);
    return entry->assembly;
  }
  cache.push_front({sources, maxRegisters, std::make_shared<Assembly>(otherwise())});
  if (cache.size() > kAssembliesKept) cache.pop_back();
  return cache.front().assembly;
}

}  // namespace

std::shared_ptr<const Assembly> assemble(const Module& module, int capability) {
  return recall(module.sources, module.maxRegisters,
                [&] { return assembleOrRecall(module, capability); });
}

void rememberAssembly(const std::string& ptx, const std::string& log) {
  if (Assembly assembly = readLog(log); assembly.succeeded)
    recall({ptx}, 0, [&] { return assembly; });
}

}  // namespace warpbook::simulator
