// The command of `--via`, from its start to its end: waiting in a queue, open, and closed again.
// It works on a thread of its own, and any thread may use it.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

#include "remote/connection.hpp"

namespace warpbook::remote {

inline constexpr Milliseconds kDefaultIdleLimit{300'000};

struct LinkOptions {
  std::string command;
  Milliseconds idleLimit = kDefaultIdleLimit;
  Milliseconds patience = kUsualPatience;  // with a silent link, on both sides
};

struct LinkStatus {
  enum class State { Closed, Waiting, Open, GivenBack, Cancelled, Failed };

  State state = State::Closed;
  int opening = 0;  // counts the times that it was asked for
  Milliseconds waited{};
  std::string lastWords;   // that the command printed
  report::Phrase problem;  // if it failed or was cancelled
  Site site;               // of the last time that it was open; its devices have its host
};

class Link {
 public:
  // Starts nothing yet. Throws Problem for an empty command.
  Link(Layout layout, LinkOptions options);
  ~Link();
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  [[nodiscard]] const LinkOptions& options() const { return options_; }
  [[nodiscard]] LinkStatus status() const;

  // Called on any thread, and must not use the link.
  void onChange(std::function<void()> listener);

  // Neither waits.
  void open();
  void cancel();

  // Opens it, and waits for that. Throws Problem and Abandoned.
  LinkStatus connect(const process::Watcher& watcher);

  // Both are use, which keeps it from being given back, and throw Problem once that opening has
  // ended. receive() waits a moment for anything at all.
  void send(int opening, const Message& message);
  std::deque<Message> receive(int opening);

 private:
  struct Ending {
    LinkStatus::State state = LinkStatus::State::Failed;
    report::Phrase problem;
    bool foundNoProgram = false;
  };

  void work();
  Ending attempt(int opening, const std::vector<std::string>& words);
  // Nothing if the command has ended by itself.
  std::optional<Ending> converse(int opening, Connection& connection, int remarks);
  std::optional<Ending> hear(const std::string& line, Connection& connection);
  void keepRemarks(std::string_view text);
  void become(LinkStatus::State state, report::Phrase problem = {});
  void use(int opening);
  [[nodiscard]] bool isWanted(int opening) const;

  Layout layout_;
  LinkOptions options_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> listener_;
  LinkStatus status_;
  Connection* connection_ = nullptr;
  std::deque<Message> inbox_;
  std::vector<std::string> remarks_;  // the command's last few lines
  bool greeted_ = false;
  std::chrono::steady_clock::time_point usedAt_;
  bool closing_ = false;
  std::thread thread_;
};

// What `--device` means at the far end. Throws Problem.
devices::DeviceChoice chooseDevice(std::string_view wanted, const Site& site);

}  // namespace warpbook::remote
