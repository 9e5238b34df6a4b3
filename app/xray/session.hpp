// Reruns a lesson or a program on the simulator, with every check, and brings back one block's
// trace. It works on a thread of its own, and the newest question replaces any other.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <variant>

#include "runner/runner.hpp"
#include "xray/costs.hpp"

namespace warpbook::xray {

// What is looked into.
struct Subject {
  std::variant<report::Job, report::ProgramJob> job;
  std::string input;  // of a program
  int revision = 0;   // for a program, whose files may change under the same job

  bool operator==(const Subject&) const = default;
};

struct Aim {
  std::uint64_t launch = 0;
  std::uint64_t block = 0;

  bool operator==(const Aim&) const = default;
};

struct Question {
  Subject subject;
  std::vector<report::SourceFile> sources;  // of a lesson; a program's are read afresh
  report::Device simulator;
  Aim aim;
  bool wantsReport = true;  // or else the run is ended as soon as the trace is there
};

struct Film {
  Replay replay;
  Margins margins;
  std::vector<report::SourceFile> sources;
};

// The film comes first, since the rest of the run may take far longer.
struct Answer {
  std::unique_ptr<Film> film;
  std::optional<report::Report> report;
  bool isComplete = false;
};

// On the calling thread. Whatever goes wrong is in the report.
report::Report runAndTrace(const Layout& layout, runner::Runner& runner, const Question& question,
                           const std::function<void(std::unique_ptr<Film>)>& onFilm,
                           const process::Watcher& watcher);

class Session {
 public:
  // `wake` is called on the session's thread whenever take() has something new.
  Session(Layout layout, Milliseconds timeLimit, std::function<void()> wake);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Nothing ends the run and asks for no other. What was not yet taken is dropped.
  void ask(std::optional<Question> question);
  Answer take();

  // Nothing when there is no work.
  [[nodiscard]] std::optional<process::Activity> activity() const;

 private:
  void work();

  Layout layout_;
  Milliseconds timeLimit_;
  std::function<void()> wake_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Question> waiting_;
  std::uint64_t asked_ = 0;
  std::optional<process::Activity> activity_;
  Answer answer_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace warpbook::xray
