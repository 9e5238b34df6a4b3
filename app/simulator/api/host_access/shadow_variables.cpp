#include "simulator/api/host_access/shadow_variables.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <utility>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/host_access/host_watch.hpp"
#include "simulator/api/host_program/program_image.hpp"
#include "simulator/api/state/device.hpp"
#include "simulator/api/state/registry.hpp"

namespace warpbook::simulator {
namespace {

// assets/headers/own_pages.ld makes these sections.
bool hasOwnPages(std::uint64_t address) {
  static const ProgramSection zeroed = programSection(".own_pages.bss");
  static const ProgramSection filled = programSection(".own_pages.data");
  return zeroed.holds(address) || filled.holds(address);
}

struct ShadowVariable {
  std::uint64_t start = 0;
  bool reported = false;
};

std::mutex shadowVariablesMutex;
std::atomic<bool> anyShadowVariable = false;

// By the end of their last page.
std::map<std::uint64_t, ShadowVariable>& shadowVariables() {
  static std::map<std::uint64_t, ShadowVariable> all;
  return all;
}

}  // namespace

bool isProtectedShadowVariable(std::uint64_t address) {
  return hasOwnPages(address) && variableShadowedAt(address).has_value();
}

void protectShadowVariable(std::uint64_t address, std::uint64_t bytes) {
  if (!hasOwnPages(address) || address % getpagesize() != 0) return;
  catchHostFaults();
  const std::scoped_lock lock(shadowVariablesMutex);
  shadowVariables()[roundUp(address + bytes, getpagesize())] = {address};
  anyShadowVariable = true;
  mprotect(toPointer(address), bytes, PROT_NONE);
}

bool reportShadowVariableAccess(std::uint64_t address, bool writes, std::uint64_t instruction) {
  if (!anyShadowVariable || !hasOwnPages(address)) return false;
  std::unique_lock lock(shadowVariablesMutex);
  const auto found = shadowVariables().upper_bound(address);
  if (found == shadowVariables().end() || address < found->second.start) return false;
  const std::uint64_t start = found->second.start;
  mprotect(toPointer(start), found->first - start, PROT_READ | PROT_WRITE);
  if (std::exchange(found->second.reported, true)) return true;
  lock.unlock();
  reportFinding({.kind = FindingKind::InvalidPointer,
                 .where = lineAt(hostSite(instruction)),
                 .message = {writes ? "api.host_writes_variable" : "api.host_reads_variable",
                             {variableShadowedAt(start).value_or("?")}}});
  return true;
}

}  // namespace warpbook::simulator
