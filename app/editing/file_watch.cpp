#include "editing/file_watch.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

namespace warpbook::editing {

FileWatch::FileWatch(std::function<void()> wake, Hears hears)
    : wake_(std::move(wake)),
      hears_(hears),
      events_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)),
      ending_(eventfd(0, EFD_CLOEXEC)) {
  if (events_ >= 0 && ending_ >= 0) thread_ = std::thread([this] { listen(); });
}

FileWatch::~FileWatch() {
  if (thread_.joinable()) {
    eventfd_write(ending_, 1);
    thread_.join();
  }
  if (events_ >= 0) close(events_);
  if (ending_ >= 0) close(ending_);
}

bool FileWatch::add(const Path& folder) {
  if (!thread_.joinable()) return false;
  const std::scoped_lock lock(mutex_);
  std::uint32_t others = hears_ == Hears::Saves ? 0 : IN_DELETE | IN_MOVED_FROM;
  if (hears_ == Hears::AllChanges) others |= IN_CREATE;
  const int number = inotify_add_watch(events_, folder.c_str(),
                                       IN_CLOSE_WRITE | IN_MOVED_TO | IN_ONLYDIR | others);
  if (number >= 0) folders_[number] = folder;
  return number >= 0;
}

bool FileWatch::has(const Path& folder) const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(folders_, [&](const auto& entry) { return entry.second == folder; });
}

std::set<Path> FileWatch::takeWritten() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(written_, {});
}

void FileWatch::listen() {
  while (true) {
    std::array<pollfd, 2> ends = {{{events_, POLLIN, 0}, {ending_, POLLIN, 0}}};
    poll(ends.data(), ends.size(), -1);
    if (ends[1].revents != 0) return;
    alignas(inotify_event) std::array<char, 4096> buffer{};
    const ssize_t size = read(events_, buffer.data(), buffer.size());
    const std::scoped_lock lock(mutex_);
    for (ssize_t offset = 0; offset < size;) {
      const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + offset);
      if ((event->mask & IN_IGNORED) != 0) folders_.erase(event->wd);
      if (event->len > 0 && folders_.contains(event->wd))
        written_.insert(folders_.at(event->wd) / static_cast<const char*>(event->name));
      offset += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    }
    wake_();
  }
}

}  // namespace warpbook::editing
