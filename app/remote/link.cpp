#include "remote/link.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "base/words.hpp"
#include "remote/srun_guard.hpp"

namespace warpbook::remote {
namespace {

using State = LinkStatus::State;
using SteadyClock = std::chrono::steady_clock;

constexpr std::size_t kMostRemarks = 3;
constexpr std::size_t kLongestRemark = 200;
constexpr std::size_t kFullInbox = 256;
constexpr int kShellFoundNoCommand = 127;
constexpr Milliseconds kTimeToLeave{3000};

std::string inWords(Milliseconds time) {
  const std::int64_t seconds = (time.count() + 500) / 1000;
  return seconds >= 60 && seconds % 60 == 0 ? grouped(seconds / 60) + " min"
                                            : grouped(seconds) + " s";
}

// Without colours and other orders to a terminal.
std::string readable(std::string_view line) {
  std::string text;
  bool escaped = false;
  for (const unsigned char byte : line.substr(0, kLongestRemark)) {
    if (!escaped && byte >= ' ') text += static_cast<char>(byte);
    escaped = byte == '\033' || (escaped && std::isalpha(byte) == 0);
  }
  return text;
}

bool endsWithin(process::Process& process, Milliseconds time) {
  const auto deadline = SteadyClock::now() + time;
  while (!process.exitStatus() && SteadyClock::now() < deadline) {
    std::this_thread::sleep_for(process::kTick);
  }
  return process.exitStatus().has_value();
}

// A scheduler that is killed outright leaves its job in the queue.
void dismiss(process::Process& process, bool leavesByItself) {
  if (endsWithin(process, leavesByItself ? kTimeToLeave : Milliseconds(0))) return;
  kill(process.id(), SIGTERM);
  if (!endsWithin(process, kTimeToLeave)) process.kill();
}

Site withHosts(Site site) {
  site.simulator.host = site.host;
  for (devices::Gpu& gpu : site.survey.gpus) {
    gpu.device.host = site.host;
  }
  return site;
}

}  // namespace

Link::Link(Layout layout, LinkOptions options)
    : layout_(std::move(layout)), options_(std::move(options)) {
  if (splitWords(options_.command).empty()) throw Problem("via.empty");
  thread_ = std::thread([this] { work(); });
}

Link::~Link() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    if (connection_ != nullptr) connection_->wake();
  }
  changed_.notify_all();
  thread_.join();
}

LinkStatus Link::status() const {
  const std::scoped_lock lock(mutex_);
  LinkStatus status = status_;
  if (status.state == State::Waiting)
    status.waited = duration_cast<Milliseconds>(SteadyClock::now() - usedAt_);
  if (!remarks_.empty()) status.lastWords = remarks_.back();
  return status;
}

void Link::onChange(std::function<void()> listener) {
  const std::scoped_lock lock(mutex_);
  listener_ = std::move(listener);
}

void Link::become(State state, report::Phrase problem) {
  status_.state = state;
  status_.problem = std::move(problem);
  usedAt_ = SteadyClock::now();
  changed_.notify_all();
  if (connection_ != nullptr) connection_->wake();
  if (listener_) listener_();
}

void Link::open() {
  const std::scoped_lock lock(mutex_);
  if (status_.state == State::Open) usedAt_ = SteadyClock::now();
  if (isWanted(status_.opening)) return;
  ++status_.opening;
  remarks_.clear();
  become(State::Waiting);
}

void Link::cancel() {
  const std::scoped_lock lock(mutex_);
  if (isWanted(status_.opening)) become(State::Cancelled, {"via.cancelled", {options_.command}});
}

bool Link::isWanted(int opening) const {
  return !closing_ && opening == status_.opening &&
         (status_.state == State::Waiting || status_.state == State::Open);
}

LinkStatus Link::connect(const process::Watcher& watcher) {
  open();
  while (true) {
    LinkStatus now = status();
    if (now.state == State::Open) return now;
    if (now.state != State::Waiting) throw Problem(now.problem);
    if (watcher && !watcher({process::Activity::Stage::Queued, now.waited}))
      throw process::Abandoned{};
    std::this_thread::sleep_for(process::kTick);
  }
}

void Link::use(int opening) {
  if (!isWanted(opening)) {
    throw Problem(status_.problem.empty() ? report::Phrase{"via.cancelled", {options_.command}}
                                          : status_.problem);
  }
  usedAt_ = SteadyClock::now();
}

void Link::send(int opening, const Message& message) {
  const std::string line = encode(message);
  const std::scoped_lock lock(mutex_);
  use(opening);
  if (connection_ != nullptr) connection_->send(line);
}

std::deque<Message> Link::receive(int opening) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, process::kTick, [&] { return !inbox_.empty(); });
  if (inbox_.empty() || isWanted(opening)) use(opening);
  if (inbox_.size() >= kFullInbox && connection_ != nullptr) connection_->wake();
  return std::exchange(inbox_, {});
}

void Link::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || status_.state == State::Waiting; });
    if (closing_) return;
    const int opening = status_.opening;
    lock.unlock();

    std::vector<std::string> words = withSrunGuard(splitWords(options_.command));
    const bool namesTheProgram = words.back() == "serve";
    if (!namesTheProgram) append(words, {"warpbook", "serve"});
    Ending ending = attempt(opening, words);
    // Over ssh the PATH is short, but a lab's computers often have the same folders. ssh gives the
    // words to a shell and srun does not, so only a path that needs no quotes will do.
    const std::string ours = layout_.prefix / "bin/warpbook";
    if (ending.foundNoProgram && !namesTheProgram && joinWords({ours}) == ours) {
      words.end()[-2] = ours;
      ending = attempt(opening, words);
    }

    lock.lock();
    if (isWanted(opening)) become(ending.state, ending.problem);
  }
}

Link::Ending Link::attempt(int opening, const std::vector<std::string>& words) {
  const std::string& name = words.front();
  const std::optional<Path> program =
      name.find('/') != std::string::npos ? Path(name) : process::findProgram(name, {});
  if (!program) return {.problem = {"via.no_command", {name}}};
  process::DescriptorPair talk;
  process::DescriptorPair remarks;
  if (!talk.openSocket() || !remarks.openPipe())
    return {.problem = {"via.cannot_start", {name, std::strerror(errno)}}};
  // A scheduler passes our PATH on, and its nodes share our files as a rule.
  process::Command command{
      .arguments = words,
      .environment = {{"PATH",
                       environmentVariable("PATH") + ":" + (layout_.prefix / "bin").string()}},
      .streams = process::Streams::Given,
      .descriptors = {talk.theirs.number, talk.theirs.number, remarks.theirs.number},
      .isTransport = true};
  command.arguments.front() = *program;
  std::optional<process::Process> process;
  try {
    process.emplace(command);
  } catch (const Problem& problem) {
    return {.problem = {"via.cannot_start", problem.phrase().arguments}};
  }
  talk.theirs.reset();
  remarks.theirs.reset();

  Connection connection(talk.ours.number, talk.ours.number);
  const std::optional<Ending> ending = converse(opening, connection, remarks.ours.number);
  std::unique_lock lock(mutex_);
  connection_ = nullptr;
  // At once, since seeing the command off may take seconds.
  if (ending && isWanted(opening)) become(ending->state, ending->problem);
  lock.unlock();
  talk.ours.reset();
  dismiss(*process, !ending || (greeted_ && !connection.hasGoneSilent()));
  if (ending) return *ending;

  lock.lock();
  keepRemarks(readNow(remarks.ours.number).value_or(""));
  const process::ExitStatus status = process->exitStatus().value_or(process::ExitStatus{});
  const std::string said = remarks_.empty() ? "" : "\n" + join(remarks_, "\n");
  if (greeted_) return {.problem = {"via.dropped", {options_.command, said}}};
  const bool missing = status.code == kShellFoundNoCommand;
  const std::string code = std::to_string(status.signal != 0 ? 128 + status.signal : status.code);
  return {.problem = {missing ? "via.not_installed" : "via.ended", {options_.command, said, code}},
          .foundNoProgram = missing};
}

std::optional<Link::Ending> Link::converse(int opening, Connection& connection, int remarks) {
  std::unique_lock lock(mutex_);
  connection_ = &connection;
  greeted_ = false;
  inbox_.clear();
  while (isWanted(opening)) {
    if (connection.hasEnded()) return std::nullopt;
    if (connection.hasGoneSilent())
      return Ending{.problem = {"via.silent", {options_.command, inWords(options_.patience)}}};
    if (status_.state == State::Open && SteadyClock::now() - usedAt_ > options_.idleLimit)
      return Ending{State::GivenBack, {"via.given_back", {inWords(options_.idleLimit)}}};
    const bool reads = inbox_.size() < kFullInbox;
    if (!reads) usedAt_ = SteadyClock::now();  // the reader of a program's output is slow
    lock.unlock();
    const std::vector<std::string> lines = connection.exchange(reads);
    lock.lock();
    if (!isWanted(opening)) break;
    keepRemarks(readNow(remarks).value_or(""));
    for (const std::string& line : lines) {
      if (std::optional<Ending> ending = hear(line, connection)) return ending;
    }
  }
  return Ending{};
}

std::optional<Link::Ending> Link::hear(const std::string& line, Connection& connection) {
  if (!greeted_ && line.starts_with(kGreeting)) {
    greeted_ = true;
    remarks_.clear();
    const std::string theirs = readable(line.substr(kGreeting.size()));
    if (theirs != version())
      return Ending{.problem = {"via.other_version", {options_.command, theirs, version()}}};
    connection.expectPings(options_.patience);
    return std::nullopt;
  }
  if (!greeted_ || !isMarked(line)) {
    // As under `srun --label`. It would otherwise be waited for without end.
    if (line.find(kGreeting) != std::string::npos)
      return Ending{.problem = {"via.garbled", {options_.command}}};
    keepRemarks(line);
    return std::nullopt;
  }
  std::optional<Message> message = decode(line);
  if (!message) return Ending{.problem = {"via.garbled", {options_.command}}};
  if (auto* site = std::get_if<Site>(&message->body)) {
    status_.site = withHosts(std::move(*site));
    become(State::Open);
  } else if (!std::holds_alternative<Ping>(message->body)) {
    inbox_.push_back(std::move(*message));
    changed_.notify_all();
  }
  return std::nullopt;
}

void Link::keepRemarks(std::string_view text) {
  for (const std::string& line : split(text, '\n')) {
    std::string remark = readable(line);
    if (remark.find_first_not_of(' ') == std::string::npos) continue;
    if (remarks_.size() == kMostRemarks) remarks_.erase(remarks_.begin());
    remarks_.push_back(std::move(remark));
  }
}

devices::DeviceChoice chooseDevice(std::string_view wanted, const Site& site) {
  devices::GpuSurvey survey = site.survey;
  // The cures for this computer would mislead.
  if (survey.problem.key.starts_with("device.no_driver") ||
      survey.problem.key == "device.none_visible")
    survey.problem = {"via.no_gpu", {site.host}};
  return devices::chooseDevice(wanted, survey, site.simulator);
}

}  // namespace warpbook::remote
