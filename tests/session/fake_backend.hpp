// A backend that runs nothing. It keeps what it was asked for, and a test gives the results.
#pragma once

#include <memory>
#include <utility>

#include "session/backend.hpp"

namespace warpbook::testing {

inline const report::Device kFakeSimulator{.kind = report::DeviceKind::Simulator, .name = "model"};
inline const report::Device kFakeCard{.kind = report::DeviceKind::Gpu, .name = "card"};

// The test's end of some work. The session has given it up once nobody else holds this.
template <class Value>
using Outlet = std::shared_ptr<std::optional<Value>>;

template <class Value, class Base = session::Pending<Value>>
class FakeWork : public Base {
 public:
  explicit FakeWork(Outlet<Value>& outlet)
      : value_(outlet = std::make_shared<std::optional<Value>>()) {}

  [[nodiscard]] const Value* result() const override { return *value_ ? &**value_ : nullptr; }

 private:
  Outlet<Value> value_;
};

class FakeProgram : public FakeWork<report::Report, session::RunningProgram> {
 public:
  FakeProgram(Outlet<report::Report>& outlet, int& stops) : FakeWork(outlet), stops_(stops) {}

  [[nodiscard]] process::Activity activity() const override { return {}; }
  std::optional<report::Report> takeReportSoFar() override { return std::nullopt; }
  void stop() override { ++stops_; }

 private:
  int& stops_;
};

struct FakeQueue : session::RunQueue {
  std::vector<session::Order> orders;
  std::vector<session::Result> results;
  std::optional<process::Activity> running;
  int stops = 0;

  void submit(session::Order order) override {
    orders.push_back(std::move(order));
    running.emplace();
  }
  void stop() override {
    ++stops;
    running.reset();
  }
  std::vector<session::Result> takeResults() override { return std::exchange(results, {}); }
  [[nodiscard]] std::optional<process::Activity> activity() const override { return running; }
};

struct FakeTracer : session::Tracer {
  std::optional<xray::TraceOrder> order;
  xray::TraceResult result;

  void ask(std::optional<xray::TraceOrder> wanted) override { order = std::move(wanted); }
  xray::TraceResult take() override { return std::exchange(result, {}); }
  [[nodiscard]] std::optional<process::Activity> activity() const override { return {}; }
};

struct FakeLink : session::RemoteLink {
  session::LinkStatus now;

  [[nodiscard]] std::string command() const override { return "ssh lab"; }
  [[nodiscard]] session::LinkStatus status() const override { return now; }
  void open() override {
    now.state = session::LinkStatus::State::Waiting;
    ++now.opening;
  }
  void cancel() override { now.state = session::LinkStatus::State::Cancelled; }
};

struct FakeBackend : session::Backend {
  struct Program {
    report::ProgramJob job;
    report::Device device;
    std::string input;
    Outlet<report::Report> report;
  };

  FakeQueue queue;
  FakeQueue profileQueue;
  FakeTracer traces;
  std::optional<FakeLink> remote;
  Outlet<session::Devices> devices;
  std::vector<Program> programs;
  int programsStopped = 0;
  Outlet<bool> compilingAhead;
  Outlet<session::Listing> listing;
  int listingsStarted = 0;
  Outlet<report::Phrase> outsideEditor;

  session::RunQueue& runs() override { return queue; }
  session::RunQueue& profiles() override { return profileQueue; }
  session::Tracer& tracer() override { return traces; }
  session::RemoteLink* link() override { return remote ? &*remote : nullptr; }

  session::Work<session::Devices> findDevices(const std::string& /*wanted*/) override {
    return std::make_unique<FakeWork<session::Devices>>(devices);
  }
  std::unique_ptr<session::RunningProgram> startProgram(const report::ProgramJob& job,
                                                        const report::Device& device,
                                                        const std::string& input) override {
    programs.push_back({job, device, input});
    return std::make_unique<FakeProgram>(programs.back().report, programsStopped);
  }
  session::Work<bool> compileAhead(const std::vector<report::Recipe>& /*recipes*/,
                                   const report::Device& /*device*/) override {
    return std::make_unique<FakeWork<bool>>(compilingAhead);
  }
  session::Work<session::Listing> listKernel(const session::ListingSource& /*source*/,
                                             const std::string& /*kernelFile*/) override {
    ++listingsStarted;
    return std::make_unique<FakeWork<session::Listing>>(listing);
  }
  session::Work<std::string> proofread(const session::ProofOrder& order) override {
    proofs.push_back(order);
    return std::make_unique<FakeWork<std::string>>(compilerErrors);
  }
  session::Work<session::Listing> assemble(const std::string& /*ptx*/,
                                           const report::Device& /*device*/) override {
    return std::make_unique<FakeWork<session::Listing>>(listing);
  }
  session::Work<report::Phrase> openInOutsideEditor(const Path& /*file*/) override {
    return std::make_unique<FakeWork<report::Phrase>>(outsideEditor);
  }
  session::Work<report::Phrase> openInBrowser(const std::string& address) override {
    browsed.push_back(address);
    return std::make_unique<FakeWork<report::Phrase>>(outsideEditor);
  }

  std::vector<std::string> browsed;
  std::vector<session::ProofOrder> proofs;
  Outlet<std::string> compilerErrors;
};

}  // namespace warpbook::testing
