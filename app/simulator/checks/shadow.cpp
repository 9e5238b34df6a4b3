#include "simulator/checks/shadow.hpp"

#include <atomic>
#include <thread>

#include "simulator/platform/platform.hpp"

namespace warpbook::simulator {

void ShadowPage::makePlane(Plane which) {
  platform::expectToUse(cells() * sizeof(AccessRecord));
  if (room_ != nullptr && grain_ >= kFinestInRoom) {
    planes_[which] = room_ + which * roomStride_;
    return;
  }
  owned_[which] = std::make_unique<AccessRecord[]>(cells());
  planes_[which] = owned_[which].get();
}

// From the end, since the finer cells may take the place of the coarser ones.
void ShadowPage::split(int grain) {
  const int shift = std::exchange(grain_, grain) - grain;
  for (const Plane which : kAllPlanes) {
    const AccessRecord* const coarse = planes_[which];
    if (coarse == nullptr) continue;
    const std::unique_ptr<AccessRecord[]> kept = std::move(owned_[which]);
    makePlane(which);
    for (std::uint64_t cell = cells(); cell-- > 0;) {
      planes_[which][cell] = coarse[cell >> shift];
    }
  }
}

void ShadowPage::lock() {
  const std::atomic_ref isLocked(isLocked_);
  while (isLocked.exchange(true, std::memory_order_acquire)) {
    std::this_thread::yield();
  }
}

void ShadowPage::unlock() { std::atomic_ref(isLocked_).store(false, std::memory_order_release); }

}  // namespace warpbook::simulator
