#include "session/device_selection.hpp"

#include <utility>

#include "base/overloaded.hpp"
#include "base/problem.hpp"

namespace warpbook::session {

DeviceSelection::DeviceSelection(Backend& backend, std::string wanted, Messages& messages)
    : messages_(messages),
      wanted_(std::move(wanted)),
      link_(backend.link()),
      search_(backend.findDevices(hasLink() ? "sim" : wanted_)) {
  if (hasLink()) link_->open();
}

bool DeviceSelection::collect() {
  const bool justFound = !device_ && search_->result() != nullptr;
  if (justFound) {
    if (!local().problem.empty()) throw Problem(local().problem);
    device_ = local().initial.device;
  }
  return followLink() || justFound;
}

bool DeviceSelection::followLink() {
  using State = LinkStatus::State;
  if (!hasLink() || !device_) return false;
  const LinkStatus before = std::exchange(status_, link_->status());
  if (status_.state == before.state && status_.opening == before.opening) return false;
  hidesLinkNews_ = false;
  const bool hasEnded = status_.state == State::Failed || status_.state == State::Cancelled;
  if (hasEnded && !device_->host.empty()) device_ = simulator();
  if (status_.state == State::Open) chooseRemoteDevice();
  return true;
}

void DeviceSelection::chooseRemoteDevice() {
  // A reader who has picked one of several cards keeps it.
  const bool keeps = !device_->host.empty() && device_->host == status_.site.host &&
                     device_->ordinal < std::ssize(status_.site.survey.gpus);
  try {
    const devices::DeviceChoice choice =
        remote::chooseDevice(keeps ? devices::deviceArgument(*device_) : wanted_, status_.site);
    device_ = choice.device;
    if (choice.fellBack()) messages_.warn(choice.reason);
  } catch (const Problem& problem) {
    messages_.warn(problem.phrase());
    link_->cancel();
  }
}

bool DeviceSelection::isAwaitingLink() const {
  using State = LinkStatus::State;
  return hasLink() && (status_.state == State::Closed || status_.state == State::Waiting);
}

void DeviceSelection::apply(const DeviceRequest& request) {
  std::visit(Overloaded{
                 [&](const ask::UseDevice& use) { device_ = use.device; },
                 [&](ask::OpenLink) { link_->open(); },
                 [&](ask::CancelLink) { link_->cancel(); },
                 [&](ask::HideLinkNews) { hidesLinkNews_ = true; },
             },
             request);
}

}  // namespace warpbook::session
