#include "report/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>

#include "report/json.hpp"

namespace warpbook::report::channel {
namespace {

int descriptor() {
  static const int number = [] {
    const char* text = std::getenv(kVariable);
    return text != nullptr ? static_cast<int>(std::strtol(text, nullptr, 10)) : -1;
  }();
  return number;
}

}  // namespace

bool connected() { return descriptor() >= 0; }

void send(const Event& event) { send(std::span(&event, 1)); }

void send(std::span<const Event> events) {
  if (!connected()) return;
  std::string lines;
  for (const Event& event : events) {
    lines += encode(event);
    lines += '\n';
  }
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  sendBytes(lines);
}

void sendBytes(std::string_view bytes) {
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent = ::send(descriptor(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    if (sent > 0) rest.remove_prefix(sent);
  }
}

std::optional<Request> receive() {
  static std::string pending;
  for (std::size_t searched = 0; pending.find('\n', searched) == std::string::npos;) {
    searched = pending.size();
    char buffer[1 << 16];
    const ssize_t received = read(descriptor(), buffer, sizeof buffer);
    if (received == 0 || (received < 0 && errno != EINTR)) return std::nullopt;
    if (received > 0) pending.append(buffer, received);
  }
  const std::size_t end = pending.find('\n');
  std::optional<Request> request = decodeRequest(std::string_view(pending).substr(0, end));
  pending.erase(0, end + 1);
  return request;
}

}  // namespace warpbook::report::channel
