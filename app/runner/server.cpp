#include "runner/server.hpp"

#include <termios.h>

#include "base/hexadecimal.hpp"
#include "base/problem.hpp"
#include "diagnosis/run_errors.hpp"
#include "remote/listener.hpp"
#include "remote/program_streams.hpp"
#include "runner/program_runner.hpp"
#include "runner/runner.hpp"
#include "text/encoding.hpp"
#include "toolchain/cache_entry.hpp"

namespace warpbook::runner {
namespace {

constexpr std::size_t kMostServedFolders = 100;
constexpr Milliseconds kBetweenNews{100};

// Under `ssh -t` or `srun --pty`, a terminal would echo the orders and cut their lines short.
class RawTerminal {
 public:
  RawTerminal() : isTerminal_(tcgetattr(STDIN_FILENO, &before_) == 0) {
    termios raw = before_;
    cfmakeraw(&raw);
    raw.c_lflag |= ISIG;  // for someone who started it by hand
    if (isTerminal_) tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  }
  ~RawTerminal() {
    if (isTerminal_) tcsetattr(STDIN_FILENO, TCSANOW, &before_);
  }
  RawTerminal(const RawTerminal&) = delete;
  RawTerminal& operator=(const RawTerminal&) = delete;

 private:
  termios before_{};
  bool isTerminal_;
};

std::string hostName() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  const std::vector<std::string> parts = split(name.data(), '.');
  return parts.empty() || parts.front().empty() ? "?" : parts.front();
}

// Named for their content, so that builds are found again on another day.
Path layOut(const report::Edits& files) {
  const Path cache = cacheFolder() / "served";
  const toolchain::CacheEntry entry(cache, sources::describe(files), {});
  entry.touch();
  Path root = entry.folder() / "course";
  if (entry.revision()) return root;
  entry.clear({});
  for (const auto& [name, hexadecimal] : files) {
    if (!sources::isCoursePath(name)) throw Problem("kernel.no_file", {name});
    const Path file = root / name;
    createFolder(file.parent_path());
    writeAtomically(file, fromHexadecimal(hexadecimal));
  }
  entry.markComplete();
  toolchain::pruneCache(cache, kMostServedFolders);
  return root;
}

class Server {
 public:
  Server(const Layout& layout, remote::Connection& connection)
      : layout_(layout), connection_(connection), listener_(connection) {}

  void work() {
    site_ = {hostName(), devices::surveyGpus(layout_), devices::simulatorDevice(layout_)};
    connection_.send({0, site_});
    while (std::optional<remote::Message> order = listener_.nextOrder()) {
      run_ = order->run;
      toldAt_ = {};
      report::Report report;
      try {
        if (auto* lesson = std::get_if<remote::LessonOrder>(&order->body)) {
          report = {lesson->job.lesson, lesson->job.values, lesson->device};
          report = carryOut(*lesson);
        } else if (const auto* program = std::get_if<remote::ProgramOrder>(&order->body)) {
          report.device = program->device;
          report = program->job.trial ? carryOutTrial(*program) : carryOut(*program);
        }
      } catch (...) {
        report.error = diagnosis::explainCurrentException();
      }
      connection_.send({run_, remote::Done{report}});
      if (runner_) runner_->warmCompiler(report.device);
    }
  }

 private:
  // After a wait in the queue, the card may be another than the one that was asked for.
  [[nodiscard]] report::Device deviceLike(const report::Device& wanted) const {
    if (wanted.kind == report::DeviceKind::Simulator) return site_.simulator;
    const bool isThere = wanted.ordinal < std::ssize(site_.survey.gpus);
    return devices::chooseDevice(isThere ? devices::deviceArgument(wanted) : "gpu", site_.survey,
                                 {})
        .device;
  }

  bool tell(const process::Activity& activity, std::uint64_t inputTaken) {
    const bool compiling = activity.stage == process::Activity::Stage::Compiling;
    const auto now = std::chrono::steady_clock::now();
    if (std::exchange(wasCompiling_, compiling) != compiling || now - toldAt_ > kBetweenNews) {
      toldAt_ = now;
      connection_.send(
          {run_, remote::Working{compiling, activity.simulated, activity.progress, inputTaken}});
    }
    return listener_.isWanted(run_);
  }

  report::Report carryOut(remote::LessonOrder& order) {
    Brought& brought = brought_[order.job.recipe.root];
    if (!order.files.empty()) brought.files = std::move(order.files);
    if (brought.root.empty() || !exists(brought.root)) brought.root = layOut(brought.files);
    if (!listener_.isWanted(run_)) throw process::Abandoned{};
    order.job.recipe.root = brought.root;
    setEncodingSetting({.chosen = order.encoding});
    if (std::exchange(timeLimitMs_, order.timeLimitMs) != order.timeLimitMs || !runner_)
      runner_.emplace(layout_, Milliseconds(order.timeLimitMs));
    // The checks of edited code run on the reader's own computer.
    return runner_->runBeforeChecks(
        order.job, deviceLike(order.device),
        [&](const process::Activity& activity) { return tell(activity, 0); });
  }

  report::Report carryOut(const remote::ProgramOrder& order) {
    remote::ProgramStreams streams;
    ProgramOptions options{.streams = process::Streams::Given,
                           .descriptors = streams.theirs(),
                           .brought = order.sources};
    if (order.timeLimitMs > 0) options.timeLimit = Milliseconds(order.timeLimitMs);
    options.onBuilt = [&](const report::Report& built, bool fromCache) {
      connection_.send({run_, remote::Built{built, fromCache}});
    };
    options.watcher = [&](const process::Activity& activity, const report::Report& /*soFar*/) {
      for (const remote::Message& input : listener_.takeInput()) {
        if (input.run == run_)
          streams.addInput(fromHexadecimal(std::get<remote::Bytes>(input.body).hexadecimal));
      }
      streams.feed();
      if (connection_.unsent() < remote::kMostWaitingBytes) streams.drain(run_, connection_);
      return tell(activity, streams.inputTaken());
    };
    report::Report report = runProgram(layout_, order.job, deviceLike(order.device), options);
    streams.drain(run_, connection_);  // one read takes all that a pipe holds
    return report;
  }

  report::Report carryOutTrial(remote::ProgramOrder order) {
    report::Trial& trial = *order.job.trial;
    trial.input = fromHexadecimal(trial.input);
    for (auto& [name, bytes] : trial.files) {
      bytes = fromHexadecimal(bytes);
    }
    ProgramOptions options{.timeLimit = Milliseconds(order.timeLimitMs)};
    options.watcher = [&](const process::Activity& activity, const report::Report& /*soFar*/) {
      return tell(activity, 0);
    };
    return runProgram(layout_, order.job, deviceLike(order.device), options);
  }

  struct Brought {
    report::Edits files;
    Path root;
  };

  const Layout& layout_;
  remote::Connection& connection_;
  remote::Listener listener_;
  remote::Site site_;
  std::map<std::string, Brought> brought_;
  std::optional<Runner> runner_;
  std::int64_t timeLimitMs_ = 0;
  std::uint64_t run_ = 0;
  bool wasCompiling_ = false;
  std::chrono::steady_clock::time_point toldAt_;
};

}  // namespace

void serve(const Layout& layout) {
  // Where a job has several tasks, their answers would be mixed.
  if (const std::string task = environmentVariable("SLURM_PROCID"); !task.empty() && task != "0")
    return;
  // Not ignored, which its children would inherit.
  std::signal(SIGPIPE, [](int) {});
  const RawTerminal terminal;
  remote::Connection connection(STDIN_FILENO, STDOUT_FILENO);
  connection.send("\n" + std::string(remote::kGreeting) + remote::version() + "\n");
  Server(layout, connection).work();
}

}  // namespace warpbook::runner
