#include "runner/trial_folder.hpp"

#include <fstream>

#include "base/numbers.hpp"
#include "runner/program_options.hpp"

namespace warpbook::runner {

TrialFolder::TrialFolder(const report::Trial& trial) : outputFile_(trial.outputFile) {
  for (const auto& [name, bytes] : trial.files) {
    const Path file = path() / Path(name).filename();
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush))
      throw Problem("toolchain.disk_full", {path()});
  }
}

void TrialFolder::takeOutput(report::Report& report) const {
  if (outputFile_.empty()) return;
  std::string& besides = report.program->otherOutput;
  besides = (std::exchange(report.output, {}) + besides).substr(0, kMostOtherOutputBytes);
  const Path file = path() / Path(outputFile_).filename();
  std::error_code ignored;
  std::optional<report::Error> error;
  // A link could lead to the expected output.
  if (!is_regular_file(symlink_status(file, ignored))) {
    error = {"no-output-file", {"trial.no_output_file", {outputFile_}}};
  } else if (file_size(file, ignored) > kMostTrialOutputBytes) {
    error = outputLimitError();
  } else {
    report.output = readBytes(file);
  }
  if (!report.error) report.error = error;
}

report::Error outputLimitError() {
  return {"output-limit", {"trial.output_limit", {byteSize(kMostTrialOutputBytes)}}};
}

}  // namespace warpbook::runner
