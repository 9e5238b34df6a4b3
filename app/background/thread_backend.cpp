#include "background/thread_backend.hpp"

#include <algorithm>

#include "background/background_program.hpp"
#include "background/outside_editor.hpp"
#include "background/proofreading.hpp"
#include "background/task.hpp"
#include "base/problem.hpp"
#include "diagnosis/run_errors.hpp"
#include "toolchain/builder.hpp"

namespace warpbook::background {
namespace {

class ClientLink : public session::RemoteLink {
 public:
  ClientLink(runner::RemoteClient& client, std::function<void()> wake) : client_(client) {
    client_.link().onChange(std::move(wake));
  }
  ~ClientLink() override { client_.link().onChange({}); }
  ClientLink(const ClientLink&) = delete;
  ClientLink& operator=(const ClientLink&) = delete;

  [[nodiscard]] std::string command() const override { return client_.link().options().command; }
  [[nodiscard]] session::LinkStatus status() const override { return client_.link().status(); }
  void open() override { client_.link().open(); }
  void cancel() override { client_.link().cancel(); }

 private:
  runner::RemoteClient& client_;
};

session::Devices surveyDevices(const Layout& layout, const std::string& wanted) {
  session::Devices devices;
  try {
    devices.survey = devices::surveyGpus(layout);
    devices.simulator = devices::simulatorDevice(layout);
    const report::Device named = devices::simulatedCard(layout, devices::profileIn(wanted)).device;
    devices.initial = devices::chooseDevice(wanted, devices.survey, named);
    for (const devices::SimulatedCard& card : devices::simulatedCards(layout)) {
      devices.simulatedCards.push_back(card.device);
    }
    if (std::ranges::count(devices.simulatedCards, named) == 0)
      devices.simulatedCards.push_back(named);
  } catch (const Problem& problem) {
    devices.problem = problem.phrase();
  }
  return devices;
}

bool compileEach(const Layout& layout, const std::vector<report::Recipe>& recipes,
                 const report::Device& device, const IsAbandoned& abandoned) {
  for (const report::Recipe& recipe : recipes) {
    try {
      std::ignore = toolchain::usualBuilder(layout).program(recipe, device, {abandoned, true});
    } catch (...) {
      // The lesson's own run will meet the same trouble, and explain it.
      if (abandoned()) return false;
    }
  }
  return true;
}

session::Listing kernelListing(const Layout& layout, const session::ListingSource& source,
                               const std::string& kernelFile, const IsAbandoned& abandoned) {
  try {
    auto [ptx, sass] = toolchain::usualBuilder(layout).listing(
        source.root, kernelFile, source.device, {abandoned}, source.edits);
    return {std::move(ptx), std::move(sass)};
  } catch (const Problem& problem) {
    return {.problem = problem.phrase()};
  } catch (const toolchain::CompileError& error) {
    return {.problem = report::literal(error.output)};
  } catch (...) {
    return {.problem = {"run.stopped"}};
  }
}

session::Listing assembledListing(const Layout& layout, const std::string& ptx,
                                  const report::Device& device, const IsAbandoned& abandoned) {
  try {
    return {.sass = toolchain::usualBuilder(layout).sass(ptx, device, {abandoned})};
  } catch (const toolchain::CompileError& error) {
    return {.problem = report::literal(error.output)};
  } catch (...) {
    return {.problem = diagnosis::explainCurrentException().explanation};
  }
}

}  // namespace

ThreadBackend::ThreadBackend(Layout layout, std::optional<Milliseconds> timeLimit,
                             runner::RemoteClient* remote, std::function<void()> wake)
    : layout_(std::move(layout)),
      timeLimit_(timeLimit),
      remote_(remote),
      wake_(std::move(wake)),
      link_(remote != nullptr ? std::make_unique<ClientLink>(*remote, wake_) : nullptr),
      runner_(layout_, timeLimit.value_or(runner::kDefaultTimeLimit), wake_, remote),
      profiler_(layout_, timeLimit.value_or(runner::kDefaultTimeLimit), wake_, remote),
      tracer_(layout_, timeLimit.value_or(runner::kDefaultTimeLimit), wake_) {}

session::Work<session::Devices> ThreadBackend::findDevices(const std::string& wanted) {
  return std::make_unique<Task<session::Devices>>(
      [layout = layout_, wanted](const IsAbandoned&) { return surveyDevices(layout, wanted); },
      wake_);
}

std::unique_ptr<session::RunningProgram> ThreadBackend::startProgram(const report::ProgramJob& job,
                                                                     const report::Device& device,
                                                                     const std::string& input) {
  return std::make_unique<BackgroundProgram>(
      layout_, job, device,
      runner::ProgramOptions{.input = input, .timeLimit = timeLimit_, .remote = remote_}, wake_);
}

session::Work<bool> ThreadBackend::compileAhead(const std::vector<report::Recipe>& recipes,
                                                const report::Device& device) {
  return std::make_unique<Task<bool>>(std::bind_front(compileEach, layout_, recipes, device),
                                      [] {});
}

session::Work<session::Listing> ThreadBackend::listKernel(const session::ListingSource& source,
                                                          const std::string& kernelFile) {
  return std::make_unique<Task<session::Listing>>(
      std::bind_front(kernelListing, layout_, source, kernelFile), wake_);
}

session::Work<std::string> ThreadBackend::proofread(const session::ProofOrder& order) {
  return std::make_unique<Task<std::string>>(std::bind_front(compilerErrorsOf, layout_, order),
                                             wake_);
}

session::Work<session::Listing> ThreadBackend::assemble(const std::string& ptx,
                                                        const report::Device& device) {
  return std::make_unique<Task<session::Listing>>(
      std::bind_front(assembledListing, layout_, ptx, device), wake_);
}

session::Work<report::Phrase> ThreadBackend::openInOutsideEditor(const Path& file) {
  return std::make_unique<Task<report::Phrase>>(std::bind_front(startOutsideEditor, file), wake_);
}

session::Work<report::Phrase> ThreadBackend::openInBrowser(const std::string& address) {
  return std::make_unique<Task<report::Phrase>>(std::bind_front(startBrowser, address), wake_);
}

}  // namespace warpbook::background
