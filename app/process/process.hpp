// The application's child processes: what they write, how they end, and that none outlives it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/milliseconds.hpp"
#include "process/descriptor.hpp"
#include "process/limits.hpp"

namespace warpbook::process {

using Environment = std::map<std::string, std::string>;

enum class Streams {
  Captured,    // stdout and stderr are read together, and stdin holds Command::input
  Apart,       // the same, but stderr is read apart from stdout
  OutputKept,  // stdout is read; stdin and stderr are ours
  Passed,      // all three are ours
  Given,       // they are Command::descriptors
};

struct Command {
  std::vector<std::string> arguments;  // the first is the program's path
  Path folder;                         // empty keeps ours
  Environment environment;             // on top of ours; an empty value removes the variable
  bool withChannel = false;            // a socket, which the child has as kChannelDescriptor
  bool lowPriority = false;
  // As a compiler does, or a student's program may. A supervisor then stands between us and the
  // child, and ends all that descends from it, even if the application is killed.
  bool startsOthers = false;
  // A child that has our stdin also stays in our process group, so that the terminal lets it read
  // and sends it Ctrl-C.
  Streams streams = Streams::Captured;
  std::string input;
  std::array<int, 3> descriptors{};
  // As ssh and srun are. It too stays in our group, to ask for a password. If we are killed it is
  // asked to end, so that it can give back what it holds.
  bool isTransport = false;
  // The supervisor spares the others if the child exits by itself and was not interrupted.
  bool mayLeaveOthers = false;
  std::optional<int> inputDescriptor;  // its stdin, whatever the streams are
  // It is ended if it passes one of the limits of limits.hpp. confined() sets this.
  bool isLimited = false;
};

// A shell gives this plus a signal's number as the status of a program that the signal ended.
inline constexpr int kSignalBase = 128;

struct ExitStatus {
  int code = 0;
  int signal = 0;  // 0 unless a signal ended it

  [[nodiscard]] bool succeeded() const { return code == 0 && signal == 0; }
};

// A child and whatever it starts. They end when this is destroyed; the child also ends when the
// thread that started it does, so that it cannot outlive even a killed application.
class Process {
 public:
  struct Data {
    std::string output;
    std::string channel;
    std::string errors;  // only if they are apart

    [[nodiscard]] bool empty() const { return output.empty() && channel.empty() && errors.empty(); }
  };

  // Throws Problem.
  explicit Process(const Command& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }

  // Whatever has arrived, waiting up to `wait` for anything at all.
  Data read(Milliseconds wait);
  void writeToChannel(std::string_view text) const;

  // Set once the child has ended. What it wrote before may still be waiting to be read.
  std::optional<ExitStatus> exitStatus();

  // Set if it was ended for passing a limit.
  [[nodiscard]] const std::optional<report::Error>& passedLimit() const { return passedLimit_; }

  void kill();

 private:
  void reap();

  pid_t id_ = -1;
  bool isSupervised_;
  int output_ = -1;
  int channel_ = -1;
  int errors_ = -1;
  std::optional<ExitStatus> status_;
  std::optional<LimitWatch> limits_;
  std::optional<report::Error> passedLimit_;
};

// While one lives, Ctrl-C is the child's to answer, and does not end the application.
class InterruptRelay {
 public:
  explicit InterruptRelay(const Process& child);
  ~InterruptRelay();
  InterruptRelay(const InterruptRelay&) = delete;
  InterruptRelay& operator=(const InterruptRelay&) = delete;

 private:
  struct sigaction before_{};
};

// Thrown when the caller's function says that it no longer wants the result.
struct Abandoned {};

struct Completed {
  ExitStatus status;
  std::string output;  // its first 16 MiB
  std::optional<report::Error> passedLimit;
};

// Runs a tool to its end, or kills it at `limit`. Throws Problem and Abandoned.
Completed runTool(const Command& command, Milliseconds limit,
                  const std::function<bool()>& abandoned = {});

// The first executable file of this name in the folders, or else on PATH.
std::optional<Path> findProgram(std::string_view name, std::vector<Path> folders = {});

}  // namespace warpbook::process
