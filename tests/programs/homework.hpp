// A student's folder, whose name has everything that a shell would trip over.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace warpbook::testing {

using Json = nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Homework {
 public:
  void write(const Path& name, const std::string& content) const {
    scratch_.write(kFolder / name, content);
  }

  [[nodiscard]] Path path() const { return scratch_.path() / kFolder; }

  // Runs a line of shell in the folder, where `warpbook` is the program that was built.
  [[nodiscard]] Outcome shell(const std::string& line) const {
    createFolder(path());
    const Path errors = scratch_.path() / "stderr";
    const process::Command command{
        {"/bin/sh", "-c", "exec 2>\"$0\"; " + line, errors},
        path(),
        {{"LC_ALL", "C"},
         {"DISPLAY", ""},
         {"WAYLAND_DISPLAY", ""},
         {"PATH", (product().prefix / "bin:").string() + environmentVariable("PATH")}}};
    const process::Completed completed = process::runTool(command, std::chrono::minutes(4));
    const process::ExitStatus& status = completed.status;
    return {status.signal != 0 ? 128 + status.signal : status.code, completed.output,
            readText(errors)};
  }

 private:
  static constexpr const char* kFolder = R"(作业 1, "it's" $HOME `id`)";

  Scratch scratch_;
};

// With its wrapped lines joined again.
inline std::string unwrapped(std::string text) {
  text = replaced(text, "\n", " ");
  while (text.find("  ") != std::string::npos) {
    text = replaced(text, "  ", " ");
  }
  return text;
}

}  // namespace warpbook::testing
