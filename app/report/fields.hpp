// The JSON key of each member of each type. One list serves both reading and writing.
#pragma once

#include <array>
#include <string_view>

#include "report/shape_fields.hpp"
#include "report/speed_fields.hpp"
#include "report/sweep.hpp"

namespace warpbook::report {

// The names of an enumeration's values, or of a variant's alternatives, in their order.
template <class T>
inline constexpr std::array<std::string_view, 0> kNames{};
template <>
inline constexpr auto kNames<Tone> =
    std::to_array<std::string_view>({"plain", "good", "bad", "idle", "gap"});
template <>
inline constexpr auto kNames<Clock> = std::to_array<std::string_view>({"device", "processor"});
template <>
inline constexpr auto kNames<Phase> =
    std::to_array<std::string_view>({"compile", "load", "copy_in", "kernel", "copy_out"});
template <>
inline constexpr auto kNames<Severity> = std::to_array<std::string_view>({"error", "warning"});
template <>
inline constexpr auto kNames<FindingKind> = std::to_array<std::string_view>(
    {"out-of-bounds", "misaligned", "invalid-pointer", "use-after-free", "uninitialized-read",
     "race", "barrier-divergence", "warp-mask", "division-by-zero", "printf-format", "assert",
     "endless-loop", "invalid-launch", "invalid-copy", "double-free", "api-error", "timing",
     "lost-output", "leak"});
static_assert(kNames<FindingKind>.size() == static_cast<std::size_t>(FindingKind::Leak) + 1);
template <>
inline constexpr auto kNames<Note::Topic> =
    std::to_array<std::string_view>({"other", "unused_room", "no_debug_ptx"});
template <>
inline constexpr auto kNames<DeviceKind> = std::to_array<std::string_view>({"gpu", "simulator"});
template <>
inline constexpr auto kNames<Checks> =
    std::to_array<std::string_view>({"not_needed", "pending", "finished", "unfinished"});
template <>
inline constexpr auto kNames<Shape> = std::to_array<std::string_view>(
    {"facts", "table", "series", "spans", "cells", "log", "bars", "scatter", "images"});
template <>
inline constexpr auto kNames<Event> = std::to_array<std::string_view>(
    {"call", "calls_omitted", "launch", "timing", "verification", "finding", "error", "note",
     "figure", "progress", "finished", "occupancy", "work", "speed", "fact"});
template <>
inline constexpr auto kNames<Fact::Unit> = std::to_array<std::string_view>(
    {"number", "percent", "bytes", "bytes_per_second", "microseconds"});
template <>
inline constexpr auto kNames<Limit> = std::to_array<std::string_view>(
    {"launch", "latency", "issue", "float", "integer", "double", "special", "l1", "constant", "l2",
     "memory", "atomics", "tensor", "texture"});
template <>
inline constexpr auto kNames<SlowdownKind> = std::to_array<std::string_view>(
    {"uncoalesced", "bank-conflict", "divergence", "atomic-contention", "small-grid",
     "low-occupancy", "local-memory", "double-precision", "repeated-copies", "small-launches",
     "pageable-copy", "needless-sync"});
template <>
inline constexpr auto kNames<Activity::Kind> = std::to_array<std::string_view>(
    {"kernel", "copy_to_device", "copy_to_host", "copy_on_device", "fill", "migration"});

void fields(Entry& entry, auto&& visit) {
  visit("symbol", entry.symbol);
  visit("name", entry.name);
  visit("parameter_bytes", entry.parameterBytes);
}

void fields(Module& module, auto&& visit) {
  visit("file", module.file);
  visit("replaces", module.replaces);
  visit("entries", module.entries);
  visit("ptx", module.ptx);
  visit("machine_code", module.machineCode);
  visit("assembler_log", module.assemblerLog);
  visit("debug_ptx", module.debugPtx);
}

void fields(Request& request, auto&& visit) {
  visit("values", request.values);
  visit("device_ordinal", request.deviceOrdinal);
  visit("deterministic", request.deterministic);
  visit("careful", request.extras.careful);
  visit("watch_memory", request.extras.watchMemory);
  visit("checked", request.extras.checked);
  visit("profiled", request.extras.profiled);
  visit("sampled", request.extras.sampled);
  visit("modules", request.modules);
  visit("debug_ptx", request.debugPtx);
  visit("folder", request.folder);
}

void fields(HostSite& site, auto&& visit) {
  visit("call", site.call);
  visit("frames", site.frames);
}

void fields(SourceLine& sourceLine, auto&& visit) {
  visit("file", sourceLine.file);
  visit("line", sourceLine.line);
  visit("host_site", sourceLine.hostSite);
}

void fields(Phrase::Place& place, auto&& visit) {
  visit("argument", place.argument);
  fields(place.where, visit);
}

void fields(Buffer& buffer, auto&& visit) {
  visit("id", buffer.id);
  visit("on_device", buffer.onDevice);
  visit("bytes", buffer.bytes);
  visit("first_words", buffer.firstWords);
}

void fields(Call& call, auto&& visit) {
  visit("name", call.name);
  visit("detail", call.detail);
  visit("status", call.status);
  visit("failed", call.failed);
  visit("microseconds", call.microseconds);
  visit("clock", call.clock);
  visit("frames", call.frames);
  fields(call.where, visit);
  visit("buffers", call.buffers);
  visit("from", call.from);
  visit("to", call.to);
}

void fields(CallsOmitted& callsOmitted, auto&& visit) { visit("count", callsOmitted.count); }

void fields(Counts& counts, auto&& visit) {
  visit("global_load_requests", counts.globalLoadRequests);
  visit("global_load_sectors", counts.globalLoadSectors);
  visit("global_store_requests", counts.globalStoreRequests);
  visit("global_store_sectors", counts.globalStoreSectors);
  visit("shared_load_requests", counts.sharedLoadRequests);
  visit("shared_load_wavefronts", counts.sharedLoadWavefronts);
  visit("shared_store_requests", counts.sharedStoreRequests);
  visit("shared_store_wavefronts", counts.sharedStoreWavefronts);
  visit("branches", counts.branches);
  visit("divergent_branches", counts.divergentBranches);
  visit("global_atomics", counts.globalAtomics);
  visit("global_atomic_requests", counts.globalAtomicRequests);
  visit("global_atomic_sectors", counts.globalAtomicSectors);
  visit("shared_atomic_requests", counts.sharedAtomicRequests);
  visit("shared_atomic_wavefronts", counts.sharedAtomicWavefronts);
  visit("barriers", counts.barriers);
  visit("tensor_multiply_adds", counts.tensorMultiplyAdds);
  visit("texture_requests", counts.textureRequests);
}

void fields(Launch& launch, auto&& visit) {
  visit("kernel", launch.kernel);
  visit("grid", launch.grid);
  visit("block", launch.block);
  visit("shared_bytes", launch.sharedBytes);
  visit("counts", launch.counts);
}

void fields(Occupancy::Limits& limits, auto&& visit) {
  visit("warps", limits.warps);
  visit("registers", limits.registers);
  visit("shared_memory", limits.sharedMemory);
  visit("blocks", limits.blocks);
}

void fields(Occupancy& occupancy, auto&& visit) {
  visit("kernel", occupancy.kernel);
  visit("threads", occupancy.threads);
  visit("registers", occupancy.registers);
  visit("shared_bytes", occupancy.sharedBytes);
  visit("blocks", occupancy.blocks);
  visit("blocks_by_api", occupancy.blocksByApi);
  visit("limits", occupancy.limits);
  visit("most_warps", occupancy.mostWarps);
  visit("blocks_by_warps", occupancy.blocksByWarps);
}

void fields(Timing& timing, auto&& visit) {
  visit("phase", timing.phase);
  visit("microseconds", timing.microseconds);
  visit("spread", timing.spread);
  visit("samples", timing.samples);
  visit("bytes", timing.bytes);
  visit("clock", timing.clock);
  visit("careful", timing.careful);
  visit("sampled", timing.sampled);
}

void fields(Work& work, auto&& visit) { visit("operations", work.operations); }

void fields(Fact& fact, auto&& visit) {
  visit("name", fact.name);
  visit("value", fact.value);
  visit("unit", fact.unit);
  visit("device_time", fact.deviceTime);
}

void fields(Verification::Mismatch& mismatch, auto&& visit) {
  visit("where", mismatch.where);
  visit("expected", mismatch.expected);
  visit("actual", mismatch.actual);
}

void fields(Verification& verification, auto&& visit) {
  visit("what", verification.what);
  visit("checked", verification.checked);
  visit("wrong", verification.wrong);
  visit("tolerance", verification.tolerance);
  visit("first_wrong", verification.firstWrong);
}

void fields(ThreadId& id, auto&& visit) {
  visit("block", id.block);
  visit("thread", id.thread);
}

void fields(Culprit& culprit, auto&& visit) {
  visit("launch", culprit.launch);
  fields(culprit.thread, visit);
  visit("other", culprit.other);
  visit("time", culprit.time);
}

void fields(Finding& finding, auto&& visit) {
  visit("kind", finding.kind);
  visit("severity", finding.severity);
  fields(finding.where, visit);
  visit("other", finding.other);
  visit("message", finding.message);
  visit("count", finding.count);
  visit("culprit", finding.culprit);
}

void fields(Error& error, auto&& visit) {
  visit("name", error.name);
  visit("explanation", error.explanation);
  visit("detail", error.detail);
  fields(error.where, visit);
  visit("could_not_run", error.couldNotRun);
}

void fields(Note& note, auto&& visit) {
  visit("text", note.text);
  visit("topic", note.topic);
}

void fields(Progress& progress, auto&& visit) {
  visit("done", progress.done);
  visit("total", progress.total);
}

void fields(Finished& finished, auto&& visit) { visit("reusable", finished.reusable); }

void fields(Device& device, auto&& visit) {
  visit("kind", device.kind);
  visit("name", device.name);
  visit("ordinal", device.ordinal);
  visit("capability", device.capability);
  visit("may_have_watchdog", device.mayHaveWatchdog);
  visit("host", device.host);
  visit("profile", device.profile);
}

void fields(ProgramRun& run, auto&& visit) {
  visit("files", run.files);
  visit("checked", run.checked);
  visit("exit_status", run.exitStatus);
  visit("compiler_warnings", run.compilerWarnings);
  visit("launches_omitted", run.launchesOmitted);
  visit("findings_omitted", run.findingsOmitted);
}

void fields(SampledRun& run, auto&& visit) {
  visit("values", run.values);
  visit("pending", run.pending);
  visit("error", run.error);
  visit("launches", run.launches);
  visit("timings", run.timings);
  visit("operations", run.operations);
}

void fields(Report& report, auto&& visit) {
  visit("lesson", report.lesson);
  visit("values", report.values);
  visit("device", report.device);
  visit("device_reason", report.deviceReason);
  visit("error", report.error);
  visit("notes", report.notes);
  visit("findings", report.findings);
  visit("launches", report.launches);
  visit("occupancies", report.occupancies);
  visit("calls", report.calls);
  visit("calls_omitted", report.callsOmitted);
  visit("timings", report.timings);
  visit("operations", report.operations);
  visit("verifications", report.verifications);
  visit("figures", report.figures);
  visit("output", report.output);
  visit("output_bytes_omitted", report.outputBytesOmitted);
  visit("compiler_warnings", report.compilerWarnings);
  visit("program", report.program);
  visit("checks", report.checks);
  visit("speed", report.speed);
  visit("sampled", report.sampled);
  visit("facts", report.facts);
}

void fields(Measurement& measurement, auto&& visit) {
  visit("values", measurement.values);
  visit("device", measurement.device);
  visit("passed", measurement.passed);
  visit("error", measurement.error);
  visit("timings", measurement.timings);
  visit("unchecked", measurement.unchecked);
  visit("verified_values", measurement.verifiedValues);
}

void fields(Sweep& sweep, auto&& visit) {
  visit("lesson", sweep.lesson);
  visit("parameter", sweep.parameter);
  visit("points", sweep.points);
}

void fields(Ceilings& ceilings, auto&& visit) {
  visit("bytes_per_second", ceilings.bytesPerSecond);
  visit("operations_per_second", ceilings.operationsPerSecond);
}

void fields(LadderTimes::Attempt& attempt, auto&& visit) {
  visit("name", attempt.name);
  visit("microseconds", attempt.microseconds);
  visit("error", attempt.error);
  visit("values", attempt.values);
  visit("bytes", attempt.bytes);
  visit("operations", attempt.operations);
  visit("verified_values", attempt.verifiedValues);
}

void fields(LadderTimes& times, auto&& visit) {
  visit("values", times.values);
  visit("bytes", times.bytes);
  visit("operations", times.operations);
  visit("rungs", times.rungs);
  visit("library", times.library);
  visit("ceilings", times.ceilings);
}

void fields(Recording& recording, auto&& visit) {
  visit("format", recording.format);
  visit("card", recording.card);
  visit("date", recording.date);
  visit("kernels", recording.kernels);
  visit("sweeps", recording.sweeps);
  visit("values", recording.values);
  visit("figures", recording.figures);
  visit("climbs", recording.ladderTimes);
}

}  // namespace warpbook::report
