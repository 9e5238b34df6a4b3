#include "simulator/api/kernels/assembler.hpp"

#include <chrono>
#include <cstdlib>
#include <list>
#include <sstream>

#include "base/cbor.hpp"
#include "base/ptxas.hpp"
#include "base/slot_cache.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::size_t kAssembliesKept = 256;

// Returns all that ptxas printed.
std::string runAssembler(const Module& module, const std::string& text, int architecture) {
  std::vector<std::string> flags{"--verbose", "--gpu-name=sm_" + std::to_string(architecture)};
  if (module.maxRegisters > 0)
    flags.push_back("--maxrregcount=" + std::to_string(module.maxRegisters));
  if (module.sources.size() > 1 || text.find("__cudaCDP") != std::string::npos)
    flags.emplace_back("--compile-only");
  return runPtxas(text, flags).log;
}

// The lines that matter are "Function properties for NAME", "N bytes stack frame, N bytes spill
// stores, N bytes spill loads" and "Used N registers, ...".
Assembly readLog(const std::string& log) {
  Assembly assembly{.log = log};
  std::istringstream words(log);
  std::string name;
  std::array<std::string, 4> last;  // the latest word first
  for (std::string word; words >> word;) {
    last = {word, last[0], last[1], last[2]};
    if (last[2] == "properties" && last[1] == "for") name = word;
    if (last[1] == "bytes" && word == "stack") {
      assembly.kernels[name].localBytes =
          static_cast<int>(std::strtol(last[2].c_str(), nullptr, 10));
    }
    if (last[1] == "spill") {
      Resources& resources = assembly.kernels[name];
      (word == "loads" ? resources.spillLoadBytes : resources.spillStoreBytes) =
          static_cast<int>(std::strtol(last[3].c_str(), nullptr, 10));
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
  if (!assembly.succeeded && module.program.target() != capability)
    assembly = assembleFor(module, module.program.target());
  assembly.milliseconds =
      std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
  return assembly;
}

// What the disk keeps of a successful run of ptxas.
struct StoredAssembly {
  float milliseconds = 0;
  std::string log;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredAssembly, milliseconds, log)

Assembly assembleOrRecall(const Module& module, int capability) {
  const std::string folder = environmentVariable("WARPBOOK_PTXAS_CACHE");
  if (folder.empty()) return assembleAndTime(module, capability);
  const std::string question = toCbor({{"sources", module.sources},
                                       {"capability", capability},
                                       {"most_registers", module.maxRegisters},
                                       {"ptxas", environmentVariable("WARPBOOK_PTXAS")}});
  const SlotCache disk(folder);
  if (const auto stored = fromCbor<StoredAssembly>(disk.find(question).value_or(""))) {
    Assembly assembly = readLog(stored->log);
    assembly.milliseconds = stored->milliseconds;
    return assembly;
  }
  Assembly assembly = assembleAndTime(module, capability);
  if (assembly.succeeded)
    disk.store(question, toCbor(StoredAssembly{assembly.milliseconds, assembly.log}));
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
