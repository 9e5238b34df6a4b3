#include "simulator/api/calls/messages.hpp"

#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>

#include "base/readable_name.hpp"
#include "report/channel.hpp"
#include "simulator/api/calls/call.hpp"

namespace warpbook::simulator {
namespace {

std::atomic<bool> errorReported = false;
std::atomic<bool> refused = false;

// A part of an entry point's name, and what to say about all that have it.
constexpr std::pair<const char*, const char*> kFeatures[] = {
    {"Graphics", "api.no_graphics"},   {"cuGraph", "api.no_driver_graphs"},
    {"Mipmap", "api.no_mipmaps"},      {"Cluster", "api.no_clusters"},
    {"cublas", "api.no_library_call"}, {"curand", "api.no_library_call"},
    {"cufft", "api.no_libraries"},     {"cusparse", "api.no_libraries"},
    {"cusolver", "api.no_libraries"},  {"cudnn", "api.no_libraries"},
};

// A key's first part names its file, in which each string is one line: key = "text".
std::string patternOf(const std::string& key) {
  const std::size_t dot = key.find('.');
  const std::string start = key.substr(dot + 1) + " = ";
  std::ifstream strings(assetPath("strings/en/" + key.substr(0, dot) + ".toml"));
  for (std::string line; std::getline(strings, line);) {
    if (!line.starts_with(start)) continue;
    std::string text = line.substr(start.size() + 1, line.size() - start.size() - 2);
    for (auto at = text.find('\\'); at != text.npos; at = text.find('\\', at + 1)) {
      text.erase(at, 1);
    }
    return text;
  }
  return key + " {0}";
}

// Only the runner can turn a host call's return addresses into a line.
std::string placeText(const report::SourceLine& where) {
  if (!where.hostSite.empty()) return where.hostSite.call;
  return where.line > 0 ? where.file + ":" + std::to_string(where.line) : "simulator";
}

bool isNew(const std::string& text, const HostSite& site = {}) {
  static std::mutex mutex;
  static std::set<std::pair<std::string, HostSite>> seen;
  const std::scoped_lock lock(mutex);
  return seen.emplace(text, site).second;
}

void print(const std::string& kind, const report::SourceLine& where, const report::Phrase& phrase) {
  if (report::channel::connected()) return;
  if (!isNew(where.file + std::to_string(where.line) + phrase.key + kind, where.hostSite)) return;
  std::vector<std::string> arguments = phrase.arguments;
  for (const report::Phrase::Place& place : phrase.places) {
    arguments[place.argument] = "[" + place.where.hostSite.call + "]";
  }
  const std::string text = report::fill(patternOf(phrase.key), arguments);
  std::fprintf(stderr, "%s: %s: %s\n", placeText(where).c_str(), kind.c_str(), text.c_str());
}

CUresult tellFinding(FindingKind kind, const Fault& fault, CUresult status) {
  if (checking()) return status;
  reportFinding(
      {.kind = kind, .where = fault.where, .message = fault.message, .count = fault.threads});
  return status;
}

CUresult tellError(report::Error error, CUresult status) {
  error.couldNotRun = true;
  if (error.where.file.empty() && error.where.hostSite.empty() && Call::inProgress())
    error.where = lineAt(Call::site());
  errorReported = true;
  refused = true;
  print(error.name, error.where, error.explanation);
  report::channel::send(error);
  return Call::explained(status);
}

}  // namespace

std::string assetPath(const std::string& name) {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&patternOf), &library);
  const std::filesystem::path folder = std::filesystem::path(library.dli_fname).parent_path();
  return folder / "../../share/warpbook/assets" / name;
}

TextOrSite nameFor(const TextOrSite& allocation) {
  const auto* symbol = std::get_if<std::string>(&allocation);
  return symbol != nullptr ? readableName(*symbol) : allocation;
}

void reportFinding(report::Finding finding) {
  if (finding.isError()) errorReported = true;
  print(nameOf(finding.kind), finding.where, finding.message);
  report::channel::send(finding);
}

void reportNote(const report::Phrase& note, report::Note::Topic topic) {
  if (!isNew(note.key)) return;
  print("note", {}, note);
  report::channel::send(report::Note{note, topic});
}

void reportLostOutput(const report::Phrase& message, const HostSite& site) {
  if (!checking()) return reportNote(message);
  reportFinding({.kind = FindingKind::LostOutput,
                 .severity = report::Severity::Warning,
                 .where = lineAt(site),
                 .message = message});
}

bool anErrorWasReported() { return errorReported; }

bool somethingWasRefused() { return refused; }

CUresult reportFault(const Fault& fault) {
  switch (fault.kind) {
    case FaultKind::OutOfBounds:
      return tellFinding(FindingKind::OutOfBounds, fault, CUDA_ERROR_ILLEGAL_ADDRESS);
    case FaultKind::Misaligned:
      return tellFinding(FindingKind::Misaligned, fault, CUDA_ERROR_MISALIGNED_ADDRESS);
    case FaultKind::InvalidPointer:
      return tellFinding(FindingKind::InvalidPointer, fault, CUDA_ERROR_ILLEGAL_ADDRESS);
    case FaultKind::UseAfterFree:
      return tellFinding(FindingKind::UseAfterFree, fault, CUDA_ERROR_ILLEGAL_ADDRESS);
    case FaultKind::StuckAtBarrier:
      return tellFinding(FindingKind::BarrierDivergence, fault, CUDA_ERROR_LAUNCH_FAILED);
    case FaultKind::StuckInWarp:
      return tellFinding(FindingKind::WarpMask, fault, CUDA_ERROR_LAUNCH_FAILED);
    case FaultKind::Trap:
      return tellFinding(FindingKind::Assert, fault, CUDA_ERROR_LAUNCH_FAILED);
    case FaultKind::Assert:
      return tellFinding(FindingKind::Assert, fault, CUDA_ERROR_ASSERT);
    case FaultKind::Timeout:
      return CUDA_ERROR_LAUNCH_TIMEOUT;
    case FaultKind::Unsupported:
      break;
  }
  return tellError({.name = "unsupported", .explanation = fault.message, .where = fault.where},
                   CUDA_ERROR_NOT_SUPPORTED);
}

CUresult refuse(const std::string& name) { return refuseWith({"simulator.unsupported", {name}}); }

CUresult refuseWith(const report::Phrase& explanation, CUresult status) {
  return tellError({.name = "unsupported", .explanation = explanation}, status);
}

CUresult refuseFunction(const std::string& symbol) {
  for (const auto& [part, key] : kFeatures) {
    if (symbol.find(part) != std::string::npos) return refuseWith({key, {symbol}});
  }
  return refuse(symbol);
}

CUresult reportBadProfile(const report::Phrase& explanation, const std::string& detail) {
  return tellError({.name = "bad-profile", .explanation = explanation, .detail = detail},
                   CUDA_ERROR_NO_DEVICE);
}

CUresult reportNoAssembler(const std::string& output) {
  return tellError(
      {.name = "unsupported", .explanation = {"simulator.no_assembler"}, .detail = output},
      CUDA_ERROR_NOT_SUPPORTED);
}

}  // namespace warpbook::simulator
