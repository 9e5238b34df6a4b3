// The part of Workbook that follows the link of --via. Until it is open, and if it fails, lessons
// run on this computer's simulator.
#include "ui/workbook.hpp"

namespace warpbook::ui {

using LinkState = remote::LinkStatus::State;

bool Workbook::followLink() {
  if (remote_ == nullptr || !device_) return false;
  const remote::LinkStatus before = std::exchange(link_, remote_->link().status());
  if (link_.state == before.state && link_.opening == before.opening) return false;
  hidesLinkNews_ = false;
  const bool isRemote = !device_->host.empty();
  if (link_.state == LinkState::Failed || link_.state == LinkState::Cancelled) {
    if (isRemote) useDevice(devices()->simulator);
  } else if (link_.state == LinkState::Open) {
    try {
      // A reader who has picked one of several cards keeps it.
      const bool keeps = isRemote && device_->host == link_.site.host &&
                         device_->ordinal < std::ssize(link_.site.survey.gpus);
      const devices::DeviceChoice choice = remote::chooseDevice(
          keeps ? devices::deviceArgument(*device_) : wantedDevice_, link_.site);
      if (choice.device != *device_) useDevice(choice.device);
      if (choice.fellBack()) warn(choice.reason);
    } catch (const Problem& problem) {
      warn(problem.phrase());
      cancelLink();
    }
  }
  return true;
}

bool Workbook::isAwaitingLink() const {
  return remote_ != nullptr &&
         (link_.state == LinkState::Closed || link_.state == LinkState::Waiting);
}

void Workbook::openLink() { remote_->link().open(); }

void Workbook::cancelLink() { remote_->link().cancel(); }

}  // namespace warpbook::ui
