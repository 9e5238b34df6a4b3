#include "diagnosis/run_errors.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>

#include "base/numbers.hpp"
#include "base/problem.hpp"

namespace warpbook::diagnosis {
namespace {

// The same on every card that CUDA 12 and 13 support.
constexpr std::int64_t kMostThreads = 1024;
constexpr std::uint32_t kDeepestBlock = 64;
constexpr std::uint32_t kTallestGrid = 65535;
constexpr std::uint64_t kDefaultSharedBytes = std::uint64_t{48} << 10;

report::Phrase whyRefused(const report::Launch& launch) {
  if (std::ranges::count(launch.grid, 0U) + std::ranges::count(launch.block, 0U) > 0)
    return {"launch.empty"};
  const double threads = report::threadsOf(launch);
  if (threads > kMostThreads)
    return {"launch.too_many_threads", {significant(threads, 1), grouped(kMostThreads)}};
  if (launch.block[2] > kDeepestBlock) return {"launch.block_too_deep", {grouped(kDeepestBlock)}};
  if (std::max(launch.grid[1], launch.grid[2]) > kTallestGrid)
    return {"launch.grid_too_tall", {grouped(kTallestGrid)}};
  if (launch.sharedBytes > kDefaultSharedBytes) {
    return {"launch.too_much_shared",
            {byteSize(launch.sharedBytes), byteSize(kDefaultSharedBytes)}};
  }
  return {};
}

// The rest of the line after `mark`.
std::string after(std::string_view text, std::string_view mark) {
  const std::size_t start = text.find(mark);
  if (start == std::string_view::npos) return "";
  text.remove_prefix(start + mark.size());
  return std::string(text.substr(0, text.find_first_of(",\n")));
}

// NVIDIA's compilers write "FILE(12): error", and GCC "FILE:12:5: error".
report::SourceLine firstErrorIn(const std::string& output) {
  bool atEnd = false;  // an unclosed brace is an error with no line, and then a note with one
  for (const std::string& line : split(output, '\n')) {
    atEnd = atEnd || line.starts_with("At end of source: error");
    const std::size_t end = line.find_first_of("(:");
    const std::size_t error = line.find(atEnd ? " note" : " error", end);
    if (error == line.npos || line.find(": warning") < error || line[0] == '/' || line[0] == ' ')
      continue;
    const auto number = static_cast<int>(std::strtol(&line[end + 1], nullptr, 10));
    if (number > 0) return {line.substr(0, end), number};
  }
  return {};
}

}  // namespace

report::Error explainExit(const process::ExitStatus& status, std::string_view output) {
  if (status.signal == SIGKILL || status.signal == SIGTERM) return {"killed", {"run.killed"}};
  if (status.signal == SIGSEGV || status.signal == SIGBUS)
    return {"crash", {"run.bad_host_pointer"}};
  if (status.signal != 0) return {"crash", {"run.crashed", {strsignal(status.signal)}}};
  if (const std::string symbol = after(output, "undefined symbol: "); !symbol.empty()) {
    return {.name = "unsupported",
            .explanation = {"run.missing_function", {symbol}},
            .couldNotRun = true};
  }
  if (const std::string why = after(output, "error while loading shared libraries: ");
      !why.empty()) {
    return {.name = "missing-library",
            .explanation = {"run.missing_library", {why}},
            .couldNotRun = true};
  }
  return {"exit", {"run.exited", {std::to_string(status.code)}}};
}

report::Error explainCompileError(const std::string& output) {
  std::string detail = output.substr(0, kMostCompilerBytes);
  for (const std::string_view top : {"./lessons/", "./kernels/"}) {
    detail = replaced(detail, top, top.substr(2));
  }
  return {"compile-error", {"run.compile_error"}, detail, firstErrorIn(detail)};
}

// A barrier that some threads never reach ends a launch on the simulator, but may hang a card.
bool neverEnded(const report::Report& report) {
  const auto isTimeout = [](const std::string& status) {
    return status == "cudaErrorLaunchTimeout" || status == "CUDA_ERROR_LAUNCH_TIMEOUT";
  };
  const auto isStuck = [](report::FindingKind kind) {
    return kind == report::FindingKind::BarrierDivergence ||
           kind == report::FindingKind::WarpMask || kind == report::FindingKind::EndlessLoop;
  };
  const std::string error = report.error ? report.error->name : "";
  return error == "time-limit" || error == "endless" || isTimeout(error) ||
         std::ranges::any_of(report.calls, isTimeout, &report::Call::status) ||
         std::ranges::any_of(report.findings, isStuck, &report::Finding::kind);
}

report::Error stoppedError() { return {"stopped", {"run.stopped"}}; }

report::Error timeLimitError(Milliseconds limit, bool simulated) {
  return {"time-limit",
          {simulated ? "run.time_limit_simulated" : "run.time_limit",
           {duration(1000.0 * static_cast<double>(limit.count()))}}};
}

report::Error explainCurrentException() {
  try {
    throw;
  } catch (const process::Abandoned&) {
    return stoppedError();
  } catch (const Problem& problem) {
    return {.name = "could-not-run", .explanation = problem.phrase(), .couldNotRun = true};
  } catch (const std::filesystem::filesystem_error& error) {
    return {.name = "could-not-run", .explanation = phraseOf(error), .couldNotRun = true};
  }
}

std::string changesBetween(const report::Values& before, const report::Values& after) {
  std::vector<std::string> changes;
  for (const auto& entry : after) {
    if (std::ranges::count(before, entry) == 0)
      changes.push_back(entry.first + "=" + report::toString(entry.second));
  }
  return join(changes, " ");
}

void explainRefusedLaunch(report::Report& report) {
  const auto failed = std::ranges::find_if(report.calls, &report::Call::failed);
  if (!report.error || report.launches.empty() || failed == report.calls.end()) return;
  if (!failed->name.ends_with("LaunchKernel") || failed->status != report.error->name) return;
  const report::Phrase why = whyRefused(report.launches.back());
  if (!why.empty()) report.error->explanation = why;
}

}  // namespace warpbook::diagnosis
