// The session's backend in the real window: runners and compilers on other threads.
#pragma once

#include "background/background_runner.hpp"
#include "background/background_tracer.hpp"
#include "runner/remote_client.hpp"

namespace warpbook::background {

class ThreadBackend : public session::Backend {
 public:
  // `wake` is called from other threads whenever there is something to collect. `remote` is null
  // without --via. With no `timeLimit`, lessons have the usual one and programs have none.
  ThreadBackend(Layout layout, std::optional<Milliseconds> timeLimit, runner::RemoteClient* remote,
                std::function<void()> wake);

  session::RunQueue& runs() override { return runner_; }
  session::RunQueue& profiles() override { return profiler_; }
  session::Tracer& tracer() override { return tracer_; }
  session::RemoteLink* link() override { return link_.get(); }

  session::Work<session::Devices> findDevices(const std::string& wanted) override;
  std::unique_ptr<session::RunningProgram> startProgram(const report::ProgramJob& job,
                                                        const report::Device& device,
                                                        const std::string& input) override;
  session::Work<bool> compileAhead(const std::vector<report::Recipe>& recipes,
                                   const report::Device& device) override;
  session::Work<session::Listing> listKernel(const session::ListingSource& source,
                                             const std::string& kernelFile) override;
  session::Work<std::string> proofread(const session::ProofOrder& order) override;
  session::Work<session::Listing> assemble(const std::string& ptx,
                                           const report::Device& device) override;
  session::Work<report::Phrase> openInOutsideEditor(const Path& file) override;
  session::Work<report::Phrase> openInBrowser(const std::string& address) override;

 private:
  Layout layout_;
  std::optional<Milliseconds> timeLimit_;
  runner::RemoteClient* remote_;
  std::function<void()> wake_;
  std::unique_ptr<session::RemoteLink> link_;
  BackgroundRunner runner_;
  BackgroundRunner profiler_;
  BackgroundTracer tracer_;
};

}  // namespace warpbook::background
