#include "process/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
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

#include "base/problem.hpp"
#include "process/supervisor.hpp"

namespace warpbook::process {
namespace {

// A file in memory, which unlike a pipe holds any amount before the child reads.
bool openInput(const std::string& text, Descriptor& input) {
  Descriptor file;
  file.number = memfd_create("input", MFD_CLOEXEC);
  if (file.number < 0 || pwrite(file.number, text.data(), text.size(), 0) != std::ssize(text))
    return false;
  input.number = fcntl(file.number, F_DUPFD_CLOEXEC, kChannelDescriptor + 1);
  return input.number >= 0;
}

std::vector<std::string> environmentFor(const Command& command) {
  Environment changes = command.environment;
  if (!command.folder.empty()) changes["PWD"] = command.folder;
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains(std::string(*entry, std::strcspn(*entry, "="))))
      entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) entries.push_back(join({name, value}, "="));
  }
  return entries;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

// Between fork and exec in a threaded program: system calls only. Returns only if it fails.
void becomeChild(const Command& command, pid_t parent, int input, int output, int channel,
                 char** arguments, char** environment) {
  const bool given = command.streams == Streams::Given;
  if (command.streams == Streams::Captured || (given && !command.isTransport)) setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, command.isTransport ? SIGTERM : SIGKILL);
  if (getppid() != parent) return;
  if (command.startsOthers && !forkUnderSupervisor(command.mayLeaveOthers)) return;
  // A crash is an ordinary event in a classroom, and its core file could be gigabytes.
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  if (command.lowPriority) setpriority(PRIO_PROCESS, 0, 15);
  if (command.streams != Streams::Passed) dup2(output, STDOUT_FILENO);
  if (command.streams == Streams::Captured) {
    dup2(input, STDIN_FILENO);
    dup2(output, STDERR_FILENO);
  }
  for (int stream = 0; given && stream < std::ssize(command.descriptors); ++stream) {
    dup2(command.descriptors[stream], stream);
  }
  if (channel >= 0) dup2(channel, kChannelDescriptor);
  if (!command.folder.empty() && chdir(command.folder.c_str()) != 0) return;
  execve(arguments[0], arguments, environment);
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
  DescriptorPair channel;
  DescriptorPair failure;  // closes unwritten when exec succeeds
  Descriptor input;
  if (!openInput(command.input, input) || !output.openPipe() || !failure.openPipe() ||
      (command.withChannel && !channel.openSocket())) {
    throw cannotStart(errno);
  }
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environmentFor(command);
  std::vector<char*> argumentPointers = pointersTo(arguments);
  std::vector<char*> environmentPointers = pointersTo(environment);

  const pid_t parent = getpid();
  id_ = fork();
  if (id_ < 0) throw cannotStart(errno);
  if (id_ == 0) {
    becomeChild(command, parent, input.number, output.theirs.number, channel.theirs.number,
                argumentPointers.data(), environmentPointers.data());
    const int error = errno;
    _exit(write(failure.theirs.number, &error, sizeof error) < 0 ? 126 : 127);
  }
  failure.theirs.reset();
  int error = 0;
  if (TEMP_FAILURE_RETRY(::read(failure.ours.number, &error, sizeof error)) > 0) {
    reap();
    throw cannotStart(error);
  }
  output_ = output.ours.release();
  channel_ = channel.ours.release();
}

Process::~Process() {
  kill();
  if (output_ >= 0) close(output_);
  if (channel_ >= 0) close(channel_);
}

Process::Data Process::read(Milliseconds wait) {
  // With both ends closed the child is about to end, and that is worth hearing of promptly.
  if (output_ < 0 && channel_ < 0) wait = std::min(wait, Milliseconds(1));
  std::array<pollfd, 2> ends = {{{output_, POLLIN, 0}, {channel_, POLLIN, 0}}};
  Data data;
  if (poll(ends.data(), ends.size(), static_cast<int>(wait.count())) <= 0) return data;
  if (ends[0].revents != 0) take(output_, data.output);
  if (ends[1].revents != 0) take(channel_, data.channel);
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
  if (isSupervised_) {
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
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
  status_ =
      WIFSIGNALED(status) ? ExitStatus{0, WTERMSIG(status)} : ExitStatus{WEXITSTATUS(status), 0};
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
