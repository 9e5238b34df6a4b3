#include "process/process.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "base/memory_file.hpp"
#include "base/problem.hpp"
#include "base/spawn.hpp"
#include "process/supervisor.hpp"

namespace warpbook::process {
namespace {

// The child's stdin, stdout and stderr.
std::vector<int> streamsFor(const Command& command, int input, int output, int errors) {
  switch (command.streams) {
    case Streams::Captured:
      return {input, output, output};
    case Streams::Apart:
      return {input, output, errors};
    case Streams::OutputKept:
      return {kInheritedDescriptor, output, kInheritedDescriptor};
    case Streams::Given:
      return {command.descriptors.begin(), command.descriptors.end()};
    case Streams::Passed:
      break;
  }
  return {kInheritedDescriptor, kInheritedDescriptor, kInheritedDescriptor};
}

// Between fork and exec in a threaded program: system calls only.
bool prepareChild(const Command& command, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, command.isTransport ? SIGTERM : SIGKILL);
  if (getppid() != parent) return false;
  // A session of its own has no terminal, and marks all that the child starts.
  if (command.isLimited && setsid() < 0) return false;
  if (command.startsOthers && !forkUnderSupervisor(command.mayLeaveOthers)) return false;
  // A crash is an ordinary event in a classroom, and its core file could be gigabytes.
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  if (command.lowPriority) setpriority(PRIO_PROCESS, 0, 15);
  return command.folder.empty() || chdir(command.folder.c_str()) == 0;
}

// Takes one buffer's worth, so that a flood cannot keep the caller from its clock.
void take(int& descriptor, std::string& into) {
  std::array<char, 1 << 16> buffer;  // NOLINT: filled by read
  const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
  if (count > 0) {
    into.append(buffer.data(), count);
  } else if (count == 0 || errno != EINTR) {
    close(std::exchange(descriptor, -1));
  }
}

std::atomic<pid_t> interruptible = 0;

// The terminal signals the whole group. Anyone else has signalled us alone.
void relayInterrupt(int signal, siginfo_t* origin, void* /*context*/) {
  if (origin->si_code != SI_KERNEL) ::kill(interruptible, signal);
}

}  // namespace

Process::Process(const Command& command) : isSupervised_(command.startsOthers) {
  const auto cannotStart = [&](int error) {
    return Problem("process.cannot_start", {command.arguments.front(), std::strerror(error)});
  };
  DescriptorPair output;
  DescriptorPair errors;
  DescriptorPair channel;
  const MemoryFile input(command.input);  // unlike a pipe, it holds any amount
  if (input.descriptor() < 0 || !output.openPipe() ||
      (command.streams == Streams::Apart && !errors.openPipe()) ||
      (command.withChannel && !channel.openSocket())) {
    throw cannotStart(errno);
  }
  const bool needsNoTerminal = command.streams == Streams::Captured ||
                               command.streams == Streams::Apart ||
                               (command.streams == Streams::Given && !command.isTransport);
  SpawnOptions options{
      .arguments = command.arguments,
      .environment = command.environment,
      .descriptors =
          streamsFor(command, input.descriptor(), output.theirs.number, errors.theirs.number),
      .ownProcessGroup = needsNoTerminal && !command.isLimited,
      .prepareChild = [&command, parent = getpid()] { return prepareChild(command, parent); }};
  if (command.inputDescriptor) options.descriptors.front() = *command.inputDescriptor;
  if (command.withChannel) options.descriptors.push_back(channel.theirs.number);
  if (!command.folder.empty()) options.environment["PWD"] = command.folder;
  const Spawned child = spawn(std::move(options));
  if (child.error != 0) throw cannotStart(child.error);
  id_ = child.id;
  output_ = output.ours.release();
  channel_ = channel.ours.release();
  errors_ = errors.ours.release();
  if (command.isLimited) limits_.emplace(id_, command.folder);
}

Process::~Process() {
  kill();
  for (const int end : {output_, channel_, errors_}) {
    if (end >= 0) close(end);
  }
}

Process::Data Process::read(Milliseconds wait) {
  // With both ends closed the child is about to end, and that is worth hearing of promptly.
  if (output_ < 0 && channel_ < 0) wait = std::min(wait, Milliseconds(1));
  std::array<pollfd, 3> ends = {
      {{output_, POLLIN, 0}, {channel_, POLLIN, 0}, {errors_, POLLIN, 0}}};
  Data data;
  if (poll(ends.data(), ends.size(), static_cast<int>(wait.count())) <= 0) return data;
  if (ends[0].revents != 0) take(output_, data.output);
  if (ends[1].revents != 0) take(channel_, data.channel);
  if (ends[2].revents != 0) take(errors_, data.errors);
  return data;
}

void Process::writeToChannel(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(channel_, text.data(), text.size(), MSG_NOSIGNAL));
    if (sent < 0) return;  // the child has ended, which exitStatus() will tell
    text.remove_prefix(sent);
  }
}

std::optional<ExitStatus> Process::exitStatus() {
  if (!status_ && limits_) passedLimit_ = limits_->look();
  if (passedLimit_) kill();
  siginfo_t ended{};
  // Left unreaped for a moment, so that its number cannot be reused before its group is killed.
  if (!status_ &&
      (waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0)) {
    kill();
  }
  return status_;
}

void Process::kill() {
  if (status_) return;
  // A confined command cannot leave its group, and one signal then ends all of it at once.
  if (isSupervised_ && !limits_) {
    ::kill(id_, SIGTERM);
    ::kill(id_, SIGCONT);
    siginfo_t ended{};
    TEMP_FAILURE_RETRY(waitid(P_PID, id_, &ended, WEXITED | WNOWAIT));
  }
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL);
  reap();
}

void Process::reap() {
  const int status = waitForChild(id_);
  status_ =
      WIFSIGNALED(status) ? ExitStatus{0, WTERMSIG(status)} : ExitStatus{WEXITSTATUS(status), 0};
  // Bubblewrap tells of a signal as a shell does.
  if (limits_ && status_->code > kSignalBase && status_->code < kSignalBase + NSIG)
    status_ = {0, status_->code - kSignalBase};
}

InterruptRelay::InterruptRelay(const Process& child) {
  interruptible = child.id();
  struct sigaction relay{};
  relay.sa_sigaction = relayInterrupt;
  relay.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGINT, &relay, &before_);
}

InterruptRelay::~InterruptRelay() { sigaction(SIGINT, &before_, nullptr); }

Completed runTool(const Command& command, Milliseconds limit,
                  const std::function<bool()>& abandoned) {
  Process process(command);
  const auto deadline = std::chrono::steady_clock::now() + limit;
  Completed completed;
  while (true) {
    if (abandoned && abandoned()) throw Abandoned{};
    if (std::chrono::steady_clock::now() > deadline) process.kill();
    const std::optional<ExitStatus> status = process.exitStatus();
    const std::string output = process.read(Milliseconds(status ? 0 : 20)).output;
    if (completed.output.size() < kLargestFile) completed.output += output;
    if (status && output.empty()) {
      completed.status = *status;
      completed.passedLimit = process.passedLimit();
      return completed;
    }
  }
}

std::optional<Path> findProgram(std::string_view name, std::vector<Path> folders) {
  for (const std::string& folder : split(environmentVariable("PATH"), ':')) {
    folders.emplace_back(folder);
  }
  for (const Path& folder : folders) {
    const Path file = folder / name;
    std::error_code error;
    if (!folder.empty() && is_regular_file(file, error) && access(file.c_str(), X_OK) == 0) {
      return absolute(file);
    }
  }
  return std::nullopt;
}

}  // namespace warpbook::process
