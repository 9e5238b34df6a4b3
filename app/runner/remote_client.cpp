#include "runner/remote_client.hpp"

#include <cstdio>

#include "base/digest.hpp"
#include "base/hexadecimal.hpp"
#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "diagnosis/run_errors.hpp"
#include "runner/child_output.hpp"
#include "sources/course_files.hpp"
#include "sources/source_tree.hpp"
#include "text/encoding.hpp"
#include "toolchain/compiler_flags.hpp"

namespace warpbook::runner {
namespace {

void checkTravellingSize(std::size_t bytes) {
  if (bytes > remote::kMostTravellingBytes)
    throw Problem("via.too_large", {byteSize(bytes), byteSize(remote::kMostTravellingBytes)});
}

// The program's stdin, as fast as the program takes it.
class InputReader {
 public:
  explicit InputReader(const ProgramOptions& options)
      : ours_(options.streams != process::Streams::Captured), text_(options.input) {}

  std::optional<remote::Bytes> next(std::uint64_t taken) {
    if (ended_ || sent_ >= taken + remote::kMostWaitingBytes) return std::nullopt;
    const std::optional<std::string> bytes =
        ours_ ? remote::readNow(STDIN_FILENO) : text_.substr(sent_, remote::kMostWaitingBytes);
    if (!bytes) return std::nullopt;
    sent_ += bytes->size();
    ended_ = bytes->empty();
    return remote::Bytes{STDIN_FILENO, toHexadecimal(*bytes)};
  }

 private:
  bool ours_;
  std::string text_;
  std::uint64_t sent_ = 0;
  bool ended_ = false;
};

void deliverOutput(const remote::Bytes& output, process::Streams streams, report::Report& report) {
  const std::string bytes = fromHexadecimal(output.hexadecimal);
  const bool isError = output.stream == STDERR_FILENO;
  if (streams == process::Streams::Captured ||
      (streams == process::Streams::OutputKept && !isError))
    return keepOutput(bytes, kMostProgramOutputBytes, report);
  std::fwrite(bytes.data(), 1, bytes.size(), isError ? stderr : stdout);
  std::fflush(stdout);
}

}  // namespace

// One run's use of the link. If it ends before the answer, the run is cancelled.
class RemoteClient::Turn {
 public:
  // Throws Problem and Abandoned, as the others do.
  Turn(RemoteClient& client, process::Watcher watcher)
      : link_(client.link_), watcher_(std::move(watcher)), lock_(client.turns_, std::defer_lock) {
    while (!lock_.try_lock_for(process::kTick)) {
      watch();
    }
    status_ = link_.connect(watcher_);
    run_ = ++client.runs_;
  }

  ~Turn() {
    try {
      if (!answered_) send(remote::Cancel{});
    } catch (const Problem&) {
      return;  // the run has ended with the link
    }
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  [[nodiscard]] int opening() const { return status_.opening; }
  [[nodiscard]] std::uint64_t inputTaken() const { return inputTaken_; }
  void send(remote::Message::Body body) { link_.send(opening(), {run_, std::move(body)}); }

  // `meanwhile` gets every other message of this run, and now and then a null.
  report::Report await(const std::function<void(const remote::Message::Body*)>& meanwhile = {}) {
    while (true) {
      for (remote::Message& message : link_.receive(opening())) {
        if (message.run != run_) continue;
        if (auto* done = std::get_if<remote::Done>(&message.body)) {
          answered_ = true;
          done->report.device.host = status_.site.host;
          return std::move(done->report);
        }
        if (const auto* working = std::get_if<remote::Working>(&message.body)) follow(*working);
        if (meanwhile) meanwhile(&message.body);
      }
      if (meanwhile) meanwhile(nullptr);
      watch();
    }
  }

 private:
  void follow(const remote::Working& working) {
    const auto stage =
        working.compiling ? process::Activity::Stage::Compiling : process::Activity::Stage::Running;
    if (std::exchange(activity_.stage, stage) != stage) clock_ = {};
    activity_.simulated = working.simulated;
    estimator_.update(working.progress, activity_);
    inputTaken_ = working.inputTaken;
  }

  void watch() {
    activity_.elapsed = clock_.tick();
    if (watcher_ && !watcher_(activity_)) throw process::Abandoned{};
  }

  remote::Link& link_;
  process::Watcher watcher_;
  std::unique_lock<std::timed_mutex> lock_;
  remote::LinkStatus status_;
  std::uint64_t run_ = 0;
  bool answered_ = false;
  process::Activity activity_;
  process::RunClock clock_;
  process::Estimator estimator_;
  std::uint64_t inputTaken_ = 0;
};

report::Report RemoteClient::run(const report::Job& job, const report::Device& device,
                                 Milliseconds timeLimit, const process::Watcher& watcher) {
  try {
    const report::Edits files = sources::filesOf(job);
    const std::string all = sources::describe(files);
    checkTravellingSize(all.size());
    remote::LessonOrder order{job, device, timeLimit.count()};
    order.job.recipe.root = std::to_string(Digest().add(all).value());
    order.encoding = encodingSetting().encoding();

    Turn turn(*this, watcher);
    if (sent_.emplace(turn.opening(), order.job.recipe.root).second) {
      for (const auto& [name, bytes] : files) {
        order.files[name] = toHexadecimal(bytes);
      }
    }
    turn.send(std::move(order));
    return turn.await();
  } catch (...) {
    return {.lesson = job.lesson,
            .values = job.values,
            .device = device,
            .error = diagnosis::explainCurrentException()};
  }
}

report::Report RemoteClient::runTrial(remote::ProgramOrder order, const ProgramOptions& options,
                                      const report::Report& soFar) {
  report::Trial& trial = *order.job.trial;
  checkTravellingSize(sources::describe(trial.files).size() + trial.input.size());
  trial.input = toHexadecimal(trial.input);
  for (auto& [name, bytes] : trial.files) {
    bytes = toHexadecimal(bytes);
  }
  Turn turn(*this, [&](const process::Activity& activity) {
    return !options.watcher || options.watcher(activity, soFar);
  });
  turn.send(std::move(order));
  report::Report final = turn.await();
  if (!final.program) final.program = soFar.program;
  return final;
}

report::Report RemoteClient::run(const report::ProgramJob& job, const report::Device& device,
                                 const ProgramOptions& options) {
  report::Report report{.device = device, .program = report::ProgramRun{job.files}};
  try {
    if (job.files.empty()) throw Problem("program.no_files");
    remote::ProgramOrder order{job, device, options.timeLimit.value_or(Milliseconds(0)).count()};
    if (job.trial) return runTrial(std::move(order), options, report);
    if (job.folder.empty()) order.job.folder = std::filesystem::current_path();
    const sources::SourceTree tree(order.job.folder, job.files,
                                   toolchain::readCompilerFlags(job.flags).includeFolders, {},
                                   job.typed);
    checkTravellingSize(tree.description().size());
    report.program->sources = order.sources = tree.sources();

    Turn turn(*this, [&](const process::Activity& activity) {
      return !options.watcher || options.watcher(activity, report);
    });
    turn.send(std::move(order));
    std::optional<InputReader> inputReader;
    report::Report final = turn.await([&](const remote::Message::Body* body) {
      if (const auto* built = std::get_if<remote::Built>(body)) {
        report.notes = built->report.notes;
        report.program->compilerWarnings =
            built->report.program.value_or(report::ProgramRun{}).compilerWarnings;
        if (options.onBuilt) options.onBuilt(report, built->fromCache);
        inputReader.emplace(options);
      }
      if (const auto* output = std::get_if<remote::Bytes>(body))
        deliverOutput(*output, options.streams, report);
      if (auto input = inputReader ? inputReader->next(turn.inputTaken()) : std::nullopt)
        turn.send(std::move(*input));
    });
    final.output = std::move(report.output);
    final.outputBytesOmitted = report.outputBytesOmitted;
    if (!final.program) final.program = report.program;
    final.program->sources = tree.sources();
    return final;
  } catch (const process::Abandoned&) {
    report.error = {"stopped", {"program.stopped"}};
  } catch (...) {
    report.error = diagnosis::explainCurrentException();
  }
  return report;
}

}  // namespace warpbook::runner
