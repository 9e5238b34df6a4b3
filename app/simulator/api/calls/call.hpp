// The CUDA call that this thread is making, and what `warpbook check` says when it goes wrong.
#pragma once

#include <cuda.h>

#include <span>
#include <string>
#include <vector>

#include <functional>
#include "report/events.hpp"
#include "simulator/api/clock/host_clock.hpp"

namespace warpbook::simulator {

using report::FindingKind;
using report::HostSite;
using report::TextOrSite;

// The folder of unoptimised PTX if the program is being checked, and otherwise null.
const char* checkFolder();
inline bool checking() { return checkFolder() != nullptr; }
// A lesson or an exercise has no such folder, and is given "." in its place.
inline bool inLesson() { return checking() && std::string_view(checkFolder()) == "."; }

// Lasts as long as an entry point's work.
class Call {
 public:
  explicit Call(const char* symbol);
  // An earlier call whose work is done again, as by a graph. The site must outlive this.
  explicit Call(const HostSite& site);
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  // Reports a failure that nothing has explained, and returns the status.
  CUresult conclude(CUresult status);

  // The rest concern this thread's current call.
  static bool inProgress();
  static std::string name();  // as the student wrote it
  static bool isRuntime();
  // Reading the stack takes a few microseconds.
  static HostSite site();
  // Its failure is an answer, or an echo of what has been reported already.
  static CUresult explained(CUresult status);

  // The next launch that this thread makes is said to come from there.
  static void lendFrames(std::span<const std::uint64_t> frames);

 private:
  SimulatorTime simulating_;
  const char* symbol_;
  Call* outer_;  // which is running a host function that made this one
  std::vector<std::uint64_t> frames_;
  bool explained_ = false;
};

// A phrase in the making, some of whose arguments may be places in host code.
struct Message {
  std::string key;
  std::vector<TextOrSite> arguments;
};

struct Mistake {
  FindingKind kind = FindingKind::ApiError;
  Message message;
  HostSite other;  // a second call that has a part in it
  report::Severity severity = report::Severity::Error;
};

// Reports the current call's mistake if the program is being checked, and returns the status.
CUresult reportMistake(const Mistake& mistake, CUresult status = CUDA_ERROR_INVALID_VALUE);

// After this, a pointer that leads nowhere is no news.
bool anAllocationFailed();

// A status that only the runtime has.
CUresult runtimeStatus(int status, CUresult inDriver = CUDA_ERROR_INVALID_VALUE);

// Runs a host function of the program's, in which CUDA may not be called.
void callProgram(const std::function<void()>& function);
bool inHostFunction();

// While one exists, stream 0 is the thread's own, as nvcc --default-stream per-thread asks.
struct PerThreadDefault {
  PerThreadDefault();
  ~PerThreadDefault();
  static bool active();
};

}  // namespace warpbook::simulator
