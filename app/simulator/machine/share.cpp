#include "simulator/machine/share.hpp"

#include <thread>

namespace warpbook::simulator {
namespace {

// Most turns come sooner than a sleeping thread could be woken.
constexpr int kTriesBeforeSleep = 200;

void carryOut(std::vector<Update>& updates) {
  for (const Update& update : updates) {
    update.apply(update.place, update.value);
  }
  updates.clear();
}

}  // namespace

void Turns::await(std::uint64_t turn) {
  if (!wasAwaited()) wasAwaited_ = true;
  const auto isOver = [&] { return current_ == turn || end_ <= turn; };
  for (int tries = 0; tries < kTriesBeforeSleep && !isOver(); ++tries) {
    std::this_thread::yield();
  }
  if (!isOver()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, isOver);
  }
  if (end_ <= turn) throw Abandoned{};
}

void Turns::finish(std::uint64_t first, std::uint64_t next, std::vector<Update>& updates) {
  std::unique_lock lock(mutex_);
  if (current_ != first) {
    backlog_ += updates.size();
    finished_[first] = {next, std::exchange(updates, {})};
    return;
  }
  while (true) {
    if (!updates.empty()) {
      lock.unlock();
      carryOut(updates);
      lock.lock();
    }
    current_ = next;
    auto later = finished_.extract(next);
    if (!later) break;
    next = later.mapped().next;
    if (!later.mapped().updates.empty()) updates = std::move(later.mapped().updates);
    backlog_ -= updates.size();
  }
  changed_.notify_all();
}

void Turns::endAt(std::uint64_t turn) {
  const std::scoped_lock lock(mutex_);
  end_ = std::min<std::uint64_t>(end_, turn);
  changed_.notify_all();
}

bool Turns::hasLongBacklog() const { return backlog_ > 2 * Share::kMostUpdates; }

void Share::begin(std::uint64_t first) {
  first_ = first;
  hasTurn_ = false;
  updated_.clear();
}

void Share::finish(std::uint64_t next) {
  if (!updates_.empty() && turns_.hasLongBacklog()) takeTurn();
  turns_.finish(first_, next, updates_);
}

void Share::takeTurn() {
  turns_.await(first_);
  hasTurn_ = true;
  carryOut(updates_);
}

}  // namespace warpbook::simulator
