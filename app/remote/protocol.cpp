#include "remote/protocol.hpp"

#include "report/codec.hpp"

namespace warpbook::report {

template <>
inline constexpr auto kNames<remote::Message::Body> = std::to_array<std::string_view>(
    {"ping", "site", "lesson", "program", "cancel", "bytes", "built", "working", "done"});

void fields(Recipe& recipe, auto&& visit) {
  visit("root", recipe.root);
  visit("hosts", recipe.hosts);
  visit("ptx", recipe.ptx);
  visit("libraries", recipe.libraries);
  visit("kernels", recipe.kernels);
  visit("modules", recipe.modules);
}

// A checked job never travels, and so neither does what only such a job has.
void fields(Job& job, auto&& visit) {
  visit("lesson", job.lesson);
  visit("recipe", job.recipe);
  visit("values", job.values);
  visit("simulated_watchdog_ms", job.simulatedWatchdogMs);
  visit("longest_launch_ms", job.longestLaunchMs);
  visit("careful", job.extras.careful);
  visit("watch_memory", job.extras.watchMemory);
  visit("profiled", job.extras.profiled);
  visit("sampled", job.extras.sampled);
  visit("edits", job.edits);
  visit("trial_values", job.trialValues);
  visit("watchdog_values", job.watchdogValues);
}

void fields(SourceFile& file, auto&& visit) {
  visit("name", file.name);
  visit("text", file.text);
}

void fields(Trial& trial, auto&& visit) {
  visit("sources", trial.sources);
  visit("files", trial.files);
  visit("input", trial.input);
  visit("output_file", trial.outputFile);
  visit("confined", trial.isConfined);
}

void fields(ProgramJob& job, auto&& visit) {
  visit("files", job.files);
  visit("flags", job.flags);
  visit("arguments", job.arguments);
  visit("folder", job.folder);
  visit("profile", job.profile);
  visit("trial", job.trial);
}

}  // namespace warpbook::report

namespace warpbook::devices {

void fields(Gpu& gpu, auto&& visit) {
  visit("device", gpu.device);
  visit("problem", gpu.problem);
}

}  // namespace warpbook::devices

namespace warpbook::remote {

void fields(Ping& ping, auto&& visit) { visit("patience_ms", ping.patienceMs); }

void fields(Site& site, auto&& visit) {
  visit("host", site.host);
  visit("driver", site.survey.driverVersion);
  visit("problem", site.survey.problem);
  visit("gpus", site.survey.gpus);
  visit("simulator", site.simulator);
}

void fields(LessonOrder& order, auto&& visit) {
  visit("job", order.job);
  visit("device", order.device);
  visit("time_limit_ms", order.timeLimitMs);
  visit("files", order.files);
  visit("encoding", order.encoding);
}

void fields(ProgramOrder& order, auto&& visit) {
  visit("job", order.job);
  visit("device", order.device);
  visit("time_limit_ms", order.timeLimitMs);
  visit("sources", order.sources);
}

void fields(Cancel& /*cancel*/, auto&& /*visit*/) {}

void fields(Bytes& bytes, auto&& visit) {
  visit("stream", bytes.stream);
  visit("hexadecimal", bytes.hexadecimal);
}

void fields(Built& built, auto&& visit) {
  visit("report", built.report);
  visit("from_cache", built.fromCache);
}

void fields(Working& working, auto&& visit) {
  visit("compiling", working.compiling);
  visit("simulated", working.simulated);
  visit("progress", working.progress);
  visit("input_taken", working.inputTaken);
}

void fields(Done& done, auto&& visit) { visit("report", done.report); }

void fields(Message& message, auto&& visit) {
  visit("run", message.run);
  visit("body", message.body);
}

namespace {

// Raise it with any change to a message that the other side must understand.
constexpr int kProtocol = 6;

constexpr std::string_view kMark = "warpbook:{";

}  // namespace

std::string version() { return WARPBOOK_VERSION " (protocol " + std::to_string(kProtocol) + ")"; }

// The first newline ends whatever another program may have left unfinished.
std::string encode(const Message& message) {
  return "\n" + std::string(kMark) + report::codec::encode(message).substr(1) + "\n";
}

bool isMarked(std::string_view line) { return line.starts_with(kMark); }

std::optional<Message> decode(std::string_view line) {
  if (!isMarked(line)) return std::nullopt;
  return report::codec::decode<Message>(line.substr(kMark.size() - 1));
}

}  // namespace warpbook::remote
