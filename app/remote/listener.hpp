// The server's ear: keeps listening and pinging while its main thread works.
#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "remote/connection.hpp"

namespace warpbook::remote {

class Listener {
 public:
  explicit Listener(Connection& connection)
      : connection_(connection), thread_([this](const std::stop_token& stop) { listen(stop); }) {}

  // Nothing once the other side has gone.
  std::optional<Message> nextOrder() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return gone_ || !orders_.empty(); });
    if (gone_) return std::nullopt;
    Message order = std::move(orders_.front());
    orders_.pop_front();
    return order;
  }

  bool isWanted(std::uint64_t run) {
    const std::scoped_lock lock(mutex_);
    return !gone_ && run > cancelled_;
  }

  std::vector<Message> takeInput() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(input_, {});
  }

 private:
  void listen(const std::stop_token& stop) {
    connection_.expectPings(kUsualPatience);
    while (!stop.stop_requested() && !connection_.hasEnded() && !connection_.hasGoneSilent()) {
      for (const std::string& line : connection_.exchange()) {
        if (std::optional<Message> message = decode(line)) sort(std::move(*message));
      }
    }
    const std::scoped_lock lock(mutex_);
    gone_ = true;
    changed_.notify_one();
  }

  void sort(Message message) {
    const std::scoped_lock lock(mutex_);
    if (const auto* ping = std::get_if<Ping>(&message.body)) {
      connection_.expectPings(Milliseconds(ping->patienceMs));
    } else if (std::holds_alternative<Cancel>(message.body)) {
      cancelled_ = message.run;
    } else if (std::holds_alternative<Bytes>(message.body)) {
      input_.push_back(std::move(message));
    } else {
      orders_.push_back(std::move(message));
      changed_.notify_one();
    }
  }

  Connection& connection_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Message> orders_;
  std::vector<Message> input_;
  std::uint64_t cancelled_ = 0;
  bool gone_ = false;
  std::jthread thread_;  // last, so that it is joined first
};

}  // namespace warpbook::remote
