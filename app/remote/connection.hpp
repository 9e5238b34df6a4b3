// Lines in and out over descriptors that it does not own. It never waits for the other side, so a
// dead link holds up no thread.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "process/activity.hpp"
#include "process/descriptor.hpp"
#include "remote/protocol.hpp"

namespace warpbook::remote {

class Connection {
 public:
  Connection(int input, int output);

  // From any thread.
  void send(const std::string& bytes);
  void send(const Message& message) { send(encode(message)); }
  [[nodiscard]] std::size_t unsent() const;
  void wake() const;

  // The rest is for one thread. This writes what it can, and returns the lines that have come,
  // waiting a moment for any. A reader who has too much already can leave them to wait.
  std::vector<std::string> exchange(bool reads = true);

  // Pings from now on, and counts the other side's silence.
  void expectPings(Milliseconds patience);

  [[nodiscard]] bool hasEnded() const { return ended_; }
  [[nodiscard]] bool hasGoneSilent() const { return patience_ && now_ - heardAt_ > *patience_; }

 private:
  void write();
  std::vector<std::string> read();

  int input_;
  int output_;
  process::Descriptor waker_;
  mutable std::mutex mutex_;
  std::string outgoing_;
  std::string incoming_;
  bool ended_ = false;
  process::RunClock clock_;
  Milliseconds now_{};
  Milliseconds heardAt_{};
  Milliseconds nextPing_{};
  std::optional<Milliseconds> patience_;
};

// What can be read at once, if anything. No bytes are the end.
std::optional<std::string> readNow(int descriptor);

}  // namespace warpbook::remote
