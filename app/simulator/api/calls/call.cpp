#include "simulator/api/calls/call.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "base/loader.hpp"
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/calls/status_text.hpp"

namespace warpbook::simulator {
namespace {

// Plain data: a program may still call CUDA from its own destructors.
thread_local Call* current = nullptr;
thread_local bool runningHostFunction = false;
thread_local int perThreadDepth = 0;
thread_local std::array<std::uint64_t, 64> lentFrames;
thread_local std::size_t lentCount = 0;

std::atomic<bool> allocationFailed = false;

const char* adviceFor(CUresult status) {
  switch (status) {
    case CUDA_ERROR_NOT_INITIALIZED:
      return "api.not_initialised";
    case CUDA_ERROR_INVALID_CONTEXT:
    case CUDA_ERROR_CONTEXT_IS_DESTROYED:
      return "api.no_context";
    case CUDA_ERROR_INVALID_HANDLE:
      return "api.bad_handle";
    case CUDA_ERROR_INVALID_DEVICE:
      return "api.bad_device";
    case CUDA_ERROR_INVALID_IMAGE:
      return "api.bad_image";
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
      return "api.too_new";
    default:
      return "api.failed";
  }
}

// What comes of carrying on with something that an earlier call failed to make.
bool followsFromEarlierFailure(CUresult status) {
  return status == CUDA_ERROR_NOT_INITIALIZED || status == CUDA_ERROR_INVALID_CONTEXT ||
         status == CUDA_ERROR_CONTEXT_IS_DESTROYED || status == CUDA_ERROR_INVALID_HANDLE ||
         status == CUDA_ERROR_INVALID_IMAGE || allocationFailed;
}

}  // namespace

const char* checkFolder() {
  static const char* const folder = [] {
    const char* text = std::getenv("WARPBOOK_SIMULATOR_CHECK");
    return text != nullptr && *text != '\0' ? text : nullptr;
  }();
  return folder;
}

Call::Call(const char* symbol) : symbol_(symbol), outer_(current) {
  // The tap makes calls of its own between a launch's configuration and the launch.
  if (lentCount > 0 && std::strstr(symbol, "LaunchKernel") != nullptr)
    frames_.assign(lentFrames.begin(), lentFrames.begin() + std::exchange(lentCount, 0));
  current = this;
}

Call::Call(const HostSite& site)
    : symbol_(site.call.c_str()), outer_(current), frames_(site.frames) {
  current = this;
}

Call::~Call() { current = outer_; }

CUresult Call::conclude(CUresult status) {
  if (status == CUDA_SUCCESS || status == CUDA_ERROR_NOT_READY || !checking()) return status;
  if (!explained_ && !(anErrorWasReported() && followsFromEarlierFailure(status))) {
    reportMistake({.message = {adviceFor(status), {name(), statusName(status, isRuntime())}}});
  }
  for (const char* givesPointer : {"Malloc", "Alloc", "SymbolAddress", "GetGlobal", "Pointer"}) {
    if (anErrorWasReported() && name().find(givesPointer) != std::string::npos)
      allocationFailed = true;
  }
  return status;
}

bool Call::inProgress() { return current != nullptr; }

// The symbol of cudaLaunchKernel may be __cudaLaunchKernel, and that of cuMemAlloc cuMemAlloc_v2.
std::string Call::name() {
  std::string_view symbol = current->symbol_;
  symbol.remove_prefix(symbol.find_first_not_of('_'));
  return std::string(symbol.substr(0, symbol.find('_')));
}

bool Call::isRuntime() { return name().starts_with("cuda"); }

HostSite Call::site() {
  if (current->frames_.empty()) current->frames_ = loader::callSitesInProgram();
  return {name(), current->frames_};
}

CUresult Call::explained(CUresult status) {
  if (current != nullptr) current->explained_ = true;
  return status;
}

void Call::lendFrames(std::span<const std::uint64_t> frames) {
  lentCount = std::min(frames.size(), lentFrames.size());
  std::copy_n(frames.begin(), lentCount, lentFrames.begin());
}

CUresult reportMistake(const Mistake& mistake, CUresult status) {
  if (!checking() || somethingWasRefused()) return Call::explained(status);
  report::Finding finding{
      .kind = mistake.kind,
      .severity = mistake.severity,
      .where = lineAt(Call::site()),
      .message = report::phraseOf(mistake.message.key, mistake.message.arguments)};
  if (!mistake.other.empty()) finding.other = lineAt(mistake.other);
  reportFinding(finding);
  return Call::explained(status);
}

bool anAllocationFailed() { return allocationFailed; }

CUresult runtimeStatus(int status, CUresult inDriver) {
  return Call::isRuntime() ? static_cast<CUresult>(status) : inDriver;
}

void callProgram(const std::function<void()>& function) {
  runningHostFunction = true;
  function();
  runningHostFunction = false;
}

bool inHostFunction() { return runningHostFunction; }

PerThreadDefault::PerThreadDefault() { ++perThreadDepth; }

PerThreadDefault::~PerThreadDefault() { --perThreadDepth; }

bool PerThreadDefault::active() { return perThreadDepth > 0; }

}  // namespace warpbook::simulator
