#include "simulator/api/checks/leaks.hpp"

#include <map>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/host_access/page_tails.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {

void reportLeaks(Device& device) {
  std::map<TextOrSite, report::Finding> bySite;
  for (const auto& [address, owned] : device.allocations) {
    if (hasCheckedPageTail(owned.kind)) reportWrittenPageTail(device.memory.near(address));
    if (owned.misfreed || owned.kind == MemoryKind::Registered) continue;
    const NearestAllocation place = nearestAllocation(address);
    const char* key = owned.kind == MemoryKind::Pinned ? "api.leak_pinned" : "api.leak";
    const report::Finding leak{.kind = FindingKind::Leak,
                               .severity = report::Severity::Warning,
                               .where = lineAt(std::get<HostSite>(place.name)),
                               .message = report::phraseOf(key, {place.name, place.bytes}),
                               .count = 0};
    ++bySite.try_emplace(place.name, leak).first->second.count;
  }
  for (const auto& [site, leak] : bySite) {
    reportFinding(leak);
  }
}

}  // namespace warpbook::simulator
