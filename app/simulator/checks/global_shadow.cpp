#include "simulator/checks/global_shadow.hpp"

#include <algorithm>
#include <bit>

#include "simulator/checks/footprint.hpp"
#include "simulator/checks/starting_over.hpp"
#include "simulator/platform/platform.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kBytesOfAWord = 64;  // of bits
// A smaller allocation takes its records from the heap.
constexpr std::uint64_t kLeastWithRoom = 1 << 20;
constexpr std::uint64_t kRecordsOfAPage = ShadowPage::kBytes >> ShadowPage::kFinestInRoom;

}  // namespace

GlobalShadow::GlobalShadow(std::uint64_t base, std::uint64_t bytes,
                           const std::optional<std::set<std::uint64_t>>& recorded)
    : base_(base),
      use_(!recorded || recorded->contains(base) ? Use::Recorded : Use::None),
      records_(bytes / ShadowPage::kBytes + 1) {
  const std::uint64_t stride = records_.size() * kRecordsOfAPage;
  if (bytes >= kLeastWithRoom)
    room_ =
        platform::allocateZeros(std::size(ShadowPage::kAllPlanes) * stride * sizeof(AccessRecord));
  for (std::size_t page = 0; room_ && page < records_.size(); ++page) {
    records_[page].useRoom(reinterpret_cast<AccessRecord*>(room_.get()) + page * kRecordsOfAPage,
                           stride);
  }
  if (use_ == Use::Recorded) return;
  bits_ = platform::allocateZeros(records_.size() * ShadowPage::kBytes / 8);
  if (!bits_) throw std::bad_alloc();
  lines_.resize(records_.size());
}

bool GlobalShadow::mark(std::uint64_t offset, std::uint64_t bytes, std::uint32_t line) {
  bool wasMarked = false;
  for (const std::uint64_t end = offset + bytes; offset < end;) {
    const std::uint64_t count = std::min(end - offset, kBytesOfAWord - offset % kBytesOfAWord);
    const std::uint64_t wanted = ~std::uint64_t{0} >> (kBytesOfAWord - count)
                                                          << offset % kBytesOfAWord;
    const std::atomic_ref word(
        reinterpret_cast<std::uint64_t*>(bits_.get())[offset / kBytesOfAWord]);
    std::uint64_t before = word.load(std::memory_order_relaxed);
    if ((before & wanted) != wanted) before = word.fetch_or(wanted, std::memory_order_relaxed);
    wasMarked |= (before & wanted) != 0;
    const std::atomic_ref lowest(lines_[offset / ShadowPage::kBytes]);
    for (std::uint32_t known = lowest; line != 0 && (known == 0 || line < known);) {
      if (lowest.compare_exchange_weak(known, line)) break;
    }
    offset += count;
  }
  return wasMarked;
}

bool GlobalShadow::notesQuickly(const Access& access, Use use, std::uint32_t line) {
  Use known = use_.load(std::memory_order_relaxed);
  if (known == Use::None && use_.compare_exchange_strong(known, use)) known = use;
  if (known == Use::Recorded) return false;
  if (known != use) throw StartOver{base_};
  if (use != Use::WrittenOnce && line == 0) return true;
  // Neighbouring stretches are marked together.
  bool repeats = access.pattern == Access::Pattern::Same;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  forEachStretch(access, [&](int lane, std::uint32_t bytes) {
    const std::uint64_t offset = access.addresses[lane] - base_;
    if (offset != end) {
      repeats |= mark(start, end - start, line);
      start = offset;
    }
    end = offset + bytes;
  });
  repeats |= mark(start, end - start, line);
  if (repeats && use == Use::WrittenOnce) throw StartOver{base_};
  return true;
}

void GlobalShadow::addFootprint(const Kernel& kernel, std::vector<Touch>& touches) const {
  if (use_ == Use::Recorded) return simulator::addFootprint(kernel, base_, records_, touches);
  Direction direction = use_ == Use::OnlyRead ? Direction::Load : Direction::Store;
  if (use_ == Use::OnlyUpdated) direction = Direction::Atomic;
  const auto* const words = reinterpret_cast<const std::uint64_t*>(bits_.get());
  for (std::uint64_t page = 0; page < lines_.size(); ++page) {
    for (std::uint64_t offset = page * ShadowPage::kBytes;
         lines_[page] != 0 && offset < (page + 1) * ShadowPage::kBytes;) {
      const std::uint64_t rest = words[offset / kBytesOfAWord] >> offset % kBytesOfAWord;
      const std::uint64_t marked = std::countr_one(rest);
      if (marked > 0)
        addTouch(kernel, {base_ + offset, marked, direction}, lines_[page] - 1, touches);
      offset += marked > 0 ? marked
                           : std::min<std::uint64_t>(std::countr_zero(rest),
                                                     kBytesOfAWord - offset % kBytesOfAWord);
    }
  }
}

// In order of address, so that two cores never wait for each other.
PageLocks::PageLocks(Shadow& shadow, std::uint64_t base, const Access& access) {
  const auto add = [&](std::uint64_t address) {
    ShadowPage* const page = &shadow[(address - base) >> ShadowPage::kBits];
    if (count_ == 0 || pages_[count_ - 1] != page) pages_[count_++] = page;
  };
  forEachStretch(access, [&](int lane, std::uint32_t bytes) {
    add(access.addresses[lane]);
    add(access.addresses[lane] + bytes - 1);
  });
  std::sort(pages_.begin(), pages_.begin() + count_);
  count_ = std::unique(pages_.begin(), pages_.begin() + count_) - pages_.begin();
  for (std::size_t index = 0; index < count_; ++index) {
    pages_[index]->lock();
  }
}

PageLocks::~PageLocks() {
  for (std::size_t index = 0; index < count_; ++index) {
    pages_[index]->unlock();
  }
}

}  // namespace warpbook::simulator
