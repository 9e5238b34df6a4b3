#include "remote/connection.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

namespace warpbook::remote {
namespace {

// Less than RunClock takes for a suspension.
constexpr int kLongestWaitMs = 200;
constexpr int kPingsInPatience = 6;

bool isReady(int descriptor, short event) {
  pollfd end{descriptor, event, 0};
  return poll(&end, 1, 0) > 0;
}

}  // namespace

std::optional<std::string> readNow(int descriptor) {
  if (!isReady(descriptor, POLLIN)) return std::nullopt;
  std::string bytes(std::size_t{1} << 16, '\0');
  const ssize_t count = ::read(descriptor, bytes.data(), bytes.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return std::nullopt;
  bytes.resize(std::max<ssize_t>(count, 0));
  return bytes;
}

Connection::Connection(int input, int output) : input_(input), output_(output) {
  waker_.number = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
}

void Connection::send(const std::string& bytes) {
  const std::scoped_lock lock(mutex_);
  outgoing_ += bytes;
  wake();
}

std::size_t Connection::unsent() const {
  const std::scoped_lock lock(mutex_);
  return outgoing_.size();
}

void Connection::wake() const { eventfd_write(waker_.number, 1); }

void Connection::expectPings(Milliseconds patience) {
  if (std::exchange(patience_, patience) != patience) heardAt_ = nextPing_ = now_;
}

std::vector<std::string> Connection::exchange(bool reads) {
  if (patience_ && now_ >= nextPing_) {
    nextPing_ = now_ + *patience_ / kPingsInPatience;
    send(Message{0, Ping{patience_->count()}});
  }
  std::array<pollfd, 3> ends = {{{reads ? input_ : -1, POLLIN, 0},
                                 {unsent() > 0 ? output_ : -1, POLLOUT, 0},
                                 {waker_.number, POLLIN, 0}}};
  poll(ends.data(), ends.size(), kLongestWaitMs);
  eventfd_t ignored = 0;
  eventfd_read(waker_.number, &ignored);
  now_ = clock_.tick();
  write();
  if (reads) return read();
  heardAt_ = now_;
  return {};
}

// In pieces that a descriptor which is ready takes whole.
void Connection::write() {
  const std::scoped_lock lock(mutex_);
  std::string_view rest = outgoing_;
  while (!rest.empty() && isReady(output_, POLLOUT)) {
    const std::size_t size = std::min<std::size_t>(rest.size(), PIPE_BUF);
    ssize_t count = ::send(output_, rest.data(), size, MSG_NOSIGNAL);
    if (count < 0 && errno == ENOTSOCK) count = ::write(output_, rest.data(), size);
    // The other side has gone. Its last words are still to be read, and then its end.
    if (count < 0 && errno != EINTR && errno != EAGAIN) count = std::ssize(rest);
    rest.remove_prefix(std::max<ssize_t>(count, 0));
  }
  outgoing_.erase(0, outgoing_.size() - rest.size());
}

std::vector<std::string> Connection::read() {
  const std::optional<std::string> bytes = readNow(input_);
  if (!bytes) return {};
  heardAt_ = now_;
  incoming_ += *bytes;
  ended_ = bytes->empty() || incoming_.size() > kLongestLine;
  if (!bytes->empty() && bytes->find('\n') == std::string::npos) return {};
  const std::size_t whole = bytes->empty() ? incoming_.size() : incoming_.rfind('\n') + 1;
  std::vector<std::string> lines = split(std::string_view(incoming_).substr(0, whole), '\n');
  incoming_.erase(0, whole);
  for (std::string& line : lines) {
    std::erase(line, '\r');  // a terminal on the way adds them
  }
  std::erase(lines, "");
  return lines;
}

}  // namespace warpbook::remote
