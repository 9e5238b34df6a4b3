// All the slow work that a session has done for it. Nothing here waits or throws: the session asks,
// and looks for the result later. The window's backend uses threads, and the tests' has none.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "devices/devices.hpp"
#include "process/activity.hpp"
#include "remote/link.hpp"
#include "session/order.hpp"
#include "xray/trace_order.hpp"

namespace warpbook::session {

using LinkStatus = remote::LinkStatus;

struct Devices {
  devices::GpuSurvey survey;
  report::Device simulator;
  devices::DeviceChoice initial;
  report::Phrase problem;  // why nothing can run, if so
  // That the simulator can stand for, with a file that --device names.
  std::vector<report::Device> simulatedCards;
};

// What a kernel's listing depends on, besides the name of its file.
struct ListingSource {
  Path root;
  report::Edits edits;
  report::Device device;

  bool operator==(const ListingSource&) const = default;
};

// A kernel's PTX and SASS, or why there are none.
struct Listing {
  std::string ptx;
  std::string sass;
  report::Phrase problem;
};

// Destroying it gives the work up.
template <class Value>
class Pending {
 public:
  virtual ~Pending() = default;

  // Null until it is done.
  [[nodiscard]] virtual const Value* result() const = 0;
  // Does not wait. A result still comes, and means nothing.
  virtual void giveUp() {}
};

template <class Value>
using Work = std::unique_ptr<Pending<Value>>;

class RunningProgram : public Pending<report::Report> {
 public:
  [[nodiscard]] virtual process::Activity activity() const = 0;
  // Nothing if there is no newer one than the last that was taken.
  virtual std::optional<report::Report> takeReportSoFar() = 0;
  // Its result then says that it was stopped.
  virtual void stop() = 0;
};

// Runs lessons and answers, one at a time.
class RunQueue {
 public:
  virtual ~RunQueue() = default;

  // Replaces any order that is waiting, and cancels a running one that is not worth finishing.
  virtual void submit(Order order) = 0;
  // Ends the running order, which then reports that it was stopped, and drops the waiting one.
  virtual void stop() = 0;
  // Edited code has two: one whose checks are pending and, unless it is replaced, the final one.
  virtual std::vector<Result> takeResults() = 0;
  // Nothing when no order is running or waiting, and every result has been taken.
  [[nodiscard]] virtual std::optional<process::Activity> activity() const = 0;
};

// Makes the X-ray's traces. The newest order replaces any other.
class Tracer {
 public:
  virtual ~Tracer() = default;

  // Asking for nothing only ends the run. What was not yet taken is dropped.
  virtual void ask(std::optional<xray::TraceOrder> order) = 0;
  virtual xray::TraceResult take() = 0;
  // Nothing when there is no work.
  [[nodiscard]] virtual std::optional<process::Activity> activity() const = 0;
};

// The command of --via.
class RemoteLink {
 public:
  virtual ~RemoteLink() = default;

  [[nodiscard]] virtual std::string command() const = 0;
  [[nodiscard]] virtual LinkStatus status() const = 0;
  virtual void open() = 0;
  virtual void cancel() = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual RunQueue& runs() = 0;
  // For profiles alone, so that no other run waits behind one.
  virtual RunQueue& profiles() = 0;
  virtual Tracer& tracer() = 0;
  // Null without --via.
  virtual RemoteLink* link() = 0;

  // This computer's, and the one of them that `--device wanted` means.
  virtual Work<Devices> findDevices(const std::string& wanted) = 0;
  virtual std::unique_ptr<RunningProgram> startProgram(const report::ProgramJob& job,
                                                       const report::Device& device,
                                                       const std::string& input) = 0;
  // So that turning the page does not wait for a compiler. The result says if it got to the end.
  virtual Work<bool> compileAhead(const std::vector<report::Recipe>& recipes,
                                  const report::Device& device) = 0;
  virtual Work<Listing> listKernel(const ListingSource& source, const std::string& kernelFile) = 0;
  // The compiler's output, if it fails.
  virtual Work<std::string> proofread(const ProofOrder& order) = 0;
  // Gives only the SASS.
  virtual Work<Listing> assemble(const std::string& ptx, const report::Device& device) = 0;
  // The result of each says why it failed, or is empty.
  virtual Work<report::Phrase> openInOutsideEditor(const Path& file) = 0;
  virtual Work<report::Phrase> openInBrowser(const std::string& address) = 0;
};

}  // namespace warpbook::session
