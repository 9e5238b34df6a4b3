// What every command works with. Its members throw Problem.
#pragma once

#include <memory>

#include "base/layout.hpp"
#include "classroom/program_check/cases.hpp"
#include "cli/arguments.hpp"
#include "course/course.hpp"
#include "runner/remote_client.hpp"

namespace warpbook::cli {

struct Context {
  Arguments arguments;
  Layout layout;
  wording::Strings say;
  std::shared_ptr<runner::RemoteClient> remote;  // with --via

  // With the packs of WARPBOOK_PACKS and --pack.
  [[nodiscard]] course::Course readCourse() const;

  // With --via it waits for that computer, and says so.
  [[nodiscard]] devices::DeviceChoice chooseDevice() const {
    return chooseDevice(arguments.device);
  }
  [[nodiscard]] devices::DeviceChoice chooseDevice(std::string_view wanted) const;

  // This computer's simulator, as the card that --device names or else as the default one.
  [[nodiscard]] report::Device localSimulator() const;

  [[nodiscard]] runner::Runner newRunner() const;

  // With the default simulator, and no GPU.
  [[nodiscard]] program_check::Setup judgingSetup() const;

  // For a command that judges exercises, which only the default simulator does.
  void requireJudgingDevice() const;

  // For a command that only ever uses this computer's simulator.
  void remarkOnVia() const;

  // If the student's answer was deleted or overwritten since Warpbook last saw it, keeps it as a
  // version and says where.
  void remarkOnLostWork(const course::Exercise& exercise) const;

  // Names the files that were read in an assumed encoding, unless they have been named before.
  void remarkOnEncodings() const;
};

// The same remark, among the notes of a report that is to be printed as JSON.
void addEncodingNote(report::Report& report);

}  // namespace warpbook::cli
