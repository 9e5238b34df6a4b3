#include "xray/session.hpp"

#include <unistd.h>

#include <atomic>
#include <fstream>
#include <sstream>
#include <utility>

#include "runner/program_runner.hpp"

namespace warpbook::xray {
namespace {

// A trace, with its module's PTX and its last step, is somewhat larger than its limit.
constexpr std::size_t kLargestTraceFile = 3 * report::kMostTraceBytes;

// Where the simulator leaves one trace.
class Mailbox {
 public:
  Mailbox() {
    static std::atomic<int> made = 0;
    const Path folder = cacheFolder() / "traces";
    std::error_code ignored;
    create_directories(folder, ignored);
    // Those of a window that was killed.
    const auto old = std::filesystem::file_time_type::clock::now() - std::chrono::hours(1);
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      if (entry.last_write_time(ignored) < old) remove(entry.path(), ignored);
    }
    file_ = folder / (std::to_string(getpid()) + "-" + std::to_string(++made));
  }
  ~Mailbox() {
    std::error_code ignored;
    remove(file_, ignored);
    remove(Path(file_.string() + ".part"), ignored);
  }
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  [[nodiscard]] const Path& file() const { return file_; }

  // Nothing until it has come.
  [[nodiscard]] std::optional<std::string> read() const {
    std::error_code missing;
    const std::uintmax_t size = file_size(file_, missing);
    if (missing) return std::nullopt;
    std::string bytes(size <= kLargestTraceFile ? size : 0, '\0');
    std::ifstream(file_, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
  }

 private:
  Path file_;
};

}  // namespace

report::Report runAndTrace(const Layout& layout, runner::Runner& runner, const Question& question,
                           const std::function<void(std::unique_ptr<Film>)>& onFilm,
                           const process::Watcher& watcher) {
  const Mailbox mailbox;
  bool delivered = false;
  std::vector<report::SourceFile> sources = question.sources;
  const auto look = [&] {
    const std::optional<std::string> bytes = delivered ? std::nullopt : mailbox.read();
    if (!bytes) return;
    std::optional<Trace> trace = report::decodeTrace(*bytes);
    if (!trace) return;
    delivered = true;
    Replay replay(std::move(*trace), sources);
    Margins margins = marginsOf(replay);
    onFilm(std::make_unique<Film>(Film{std::move(replay), std::move(margins), sources}));
  };
  const auto watch = [&](const process::Activity& activity, auto&&...) {
    look();
    return (!watcher || watcher(activity)) && (question.wantsReport || !delivered);
  };
  const process::Environment environment = {
      {report::kTraceVariable, std::to_string(question.aim.launch) + " " +
                                   std::to_string(question.aim.block) + " " +
                                   mailbox.file().string()}};

  report::Report report;
  if (const auto* lesson = std::get_if<report::Job>(&question.subject.job)) {
    report::Job job = *lesson;
    job.extras = {.checked = true};
    report = runner.runAfresh(job, question.simulator, environment, watch);
  } else {
    report::ProgramJob job = std::get<report::ProgramJob>(question.subject.job);
    job.check = true;
    const auto onBuilt = [&](const report::Report& built, bool /*fromCache*/) {
      sources = built.program->sources;
    };
    report = runner::runProgram(layout, job, question.simulator,
                                {.input = question.subject.input,
                                 .environment = environment,
                                 .onBuilt = onBuilt,
                                 .watcher = watch});
  }
  look();
  return report;
}

Session::Session(Layout layout, Milliseconds timeLimit, std::function<void()> wake)
    : layout_(std::move(layout)),
      timeLimit_(timeLimit),
      wake_(std::move(wake)),
      thread_([this] { work(); }) {}

Session::~Session() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    ++asked_;
  }
  changed_.notify_one();
  thread_.join();
}

void Session::ask(std::optional<Question> question) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(question);
  ++asked_;
  answer_ = {};
  activity_ = waiting_ ? std::optional(process::Activity{}) : std::nullopt;
  changed_.notify_one();
}

Answer Session::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(answer_, {});
}

std::optional<process::Activity> Session::activity() const {
  const std::scoped_lock lock(mutex_);
  return activity_;
}

void Session::work() {
  runner::Runner runner(layout_, timeLimit_);
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || waiting_; });
    if (closing_) return;
    const Question question = *std::exchange(waiting_, std::nullopt);
    const std::uint64_t number = asked_;
    lock.unlock();
    const auto ifStillWanted = [&](const auto& action) {
      const std::scoped_lock held(mutex_);
      if (asked_ == number) action();
      return asked_ == number;
    };
    bool filmed = false;
    const auto onFilm = [&](std::unique_ptr<Film> film) {
      filmed = true;
      ifStillWanted([&] { answer_.film = std::move(film); });
      wake_();
    };
    report::Report report =
        runAndTrace(layout_, runner, question, onFilm, [&](const process::Activity& activity) {
          return ifStillWanted([&] { activity_ = activity; });
        });
    ifStillWanted([&] {
      if (question.wantsReport || !filmed) answer_.report = std::move(report);
      answer_.isComplete = true;
      activity_.reset();
    });
    wake_();
    lock.lock();
  }
}

}  // namespace warpbook::xray
