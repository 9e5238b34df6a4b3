#include "simulator/machine/program.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/machine/clock_loop.hpp"
#include "simulator/machine/control_flow.hpp"
#include "simulator/machine/loop_watching.hpp"
#include "simulator/machine/nominal_clock.hpp"
#include "simulator/machine/shortcuts.hpp"
#include "simulator/machine/signalling.hpp"
#include "simulator/ptx/decode.hpp"

namespace warpbook::simulator {
namespace {

bool needsMemory(const ptx::Variable& variable) {
  const bool onDevice = variable.space == Space::Global || variable.space == Space::Constant;
  return onDevice && !variable.external && variable.unsupported.empty();
}

std::size_t digestOfVariable(const ptx::Variable& variable) {
  std::size_t digest = variable.bytes;
  for (const ptx::Expression& value : variable.initialValues) {
    digest = digest * 1'000'003 + value.bits;
  }
  return digest;
}

// Unlike allocated memory, a variable starts as zero.
bool initialise(const ptx::Catalogue& catalogue, const ptx::Variable& variable, std::byte* data) {
  std::fill_n(data, variable.bytes, std::byte{0});
  for (const ptx::Expression& value : variable.initialValues) {
    const std::optional<std::uint64_t> bits = catalogue.initialBits(value, variable.type);
    if (!bits) return false;
    std::memcpy(data, &*bits, variable.type.bytes);
    data += variable.type.bytes;
  }
  return true;
}

void arrangeUnoptimised(std::vector<Instruction>& code) {
  orderForReconvergence(code);
  dropIdleBranches(code);
}

}  // namespace

void Program::Release::operator()(const Region* region) const {
  memory->release(region->start);
  delete region;
}

Program::Program(const ptx::Module& module, DeviceMemory& memory,
                 const InstructionSet& instructions)
    : memory_(&memory), instructions_(&instructions) {
  ptx::Catalogue catalogue(module);
  variables_ = load(catalogue);
  for (const auto& [name, variable] : catalogue.variables) {
    if (variable->space == Space::Constant && needsMemory(*variable)) {
      constantBytes_ += variable->bytes;
    }
  }
  for (const ptx::Function& function : module.functions) {
    if (function.isKernel) kernels_.push_back(prepare(catalogue, function));
  }
}

// The compiler numbers its strings, so one name can stand for different ones in the two builds.
Program::Variables Program::load(ptx::Catalogue& catalogue) const {
  Variables loaded;
  for (const auto& [name, variable] : catalogue.variables) {
    if (!needsMemory(*variable)) continue;
    const std::size_t digest = digestOfVariable(*variable);
    const auto shared = variables_.find(name);
    if (shared != variables_.end() && shared->second.digest == digest) {
      catalogue.addresses[name] = shared->second.region->start;
      continue;
    }
    const std::optional<Region> region =
        variable->managed ? memory_->allocateHostVisible(variable->bytes, ptx::sourceName(name))
                          : memory_->allocate(variable->bytes, ptx::sourceName(name));
    if (!region) throw std::bad_alloc();
    loaded.emplace(name, Variable{{new Region(*region), Release{memory_}}, digest});
    memory_->markWritten(region->start, region->bytes);
    if (Allocation* allocation = memory_->allocationNear(region->start))
      allocation->constant = variable->space == Space::Constant;
    catalogue.addresses[name] = region->start;
  }
  // A variable whose value cannot be worked out is refused in any kernel that names it.
  for (const auto& [name, variable] : loaded) {
    if (!initialise(catalogue, *catalogue.variables.at(name), variable.region->data)) {
      catalogue.addresses.erase(name);
    }
  }
  return loaded;
}

Kernel Program::prepare(const ptx::Catalogue& catalogue, const ptx::Function& entry) const {
  Kernel kernel =
      ptx::decode(catalogue, entry, *instructions_,
                  catalogue.module.isUnoptimised ? arrangeUnoptimised : orderForReconvergence);
  ignoreTimerOfWaits(kernel);
  markClockLoops(kernel.code);
  markOuterLoops(kernel);
  markAtomics(kernel);
  assignNominalCosts(kernel);
  addShortcuts(kernel);
  return kernel;
}

void Program::setUnoptimised(ptx::Module module) {
  std::unique_ptr<Unoptimised> debug(new Unoptimised{std::move(module)});
  debug->variables = load(debug->catalogue);
  unoptimised_ = std::move(debug);
}

// Decoded on first use: with Thrust, a module has many kernels of thousands of functions each.
const Kernel& Program::unoptimised(const Kernel& kernel) {
  const Kernel* chosen = &kernel;
  if (!unoptimised_) return *chosen;
  const ptx::Catalogue& catalogue = unoptimised_->catalogue;
  const auto entry = catalogue.functions.find(kernel.name);
  if (entry == catalogue.functions.end() || !entry->second->isKernel) return *chosen;
  auto& kernels = unoptimised_->kernels;
  if (!kernels.contains(kernel.name)) {
    kernels.emplace(kernel.name, prepare(catalogue, *entry->second));
  }
  const Kernel& debug = kernels.at(kernel.name);
  if (debug.unsupported.empty() && debug.parameterBytes == kernel.parameterBytes) chosen = &debug;
  return *chosen;
}

const Region* Program::variable(std::string_view name) const {
  const auto found = variables_.find(name);
  return found != variables_.end() ? found->second.region.get() : nullptr;
}

}  // namespace warpbook::simulator
