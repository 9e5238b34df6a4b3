// The observers of a checked launch: one team of them for each core that it uses.
#pragma once

#include <deque>
#include <ranges>

#include "simulator/checks/findings.hpp"

namespace warpbook::simulator {

// A Team has `findings`, `bounds` and observers(). It is made from the kernel, the launch's Spread,
// the options and the first team, which is null for the first team itself.
template <class Team>
class Teams final : public ObserverSource {
 public:
  Teams(Launch& launch, const typename Team::Options& options, bool allowsMoreCores)
      : kernel_(launch.kernel), options_(options) {
    if (!allowsMoreCores) spread_.requireOneCore();
    launch.observers = teams_.emplace_back(kernel_, spread_, options_, nullptr).observers();
    launch.observerSource = this;
  }

  [[nodiscard]] bool allowsMoreCores() const override {
    return spread_.isAllowed() && !teams_.front().bounds.fatal;
  }

  std::vector<Observer*> forAnotherCore() override {
    spread_.begin();
    return teams_.emplace_back(kernel_, spread_, options_, &teams_.front()).observers();
  }

  [[nodiscard]] bool wasSpread() const { return spread_.isSpread(); }
  std::deque<Team>& all() { return teams_; }
  Team& first() { return teams_.front(); }

  std::vector<report::Finding> findings() {
    for (Team& team : teams_ | std::views::drop(1)) {
      first().findings.absorb(team.findings);
    }
    return first().findings.all();
  }

  // See BoundsCheck::fatal. It is sure to be the first only if the launch had one core.
  [[nodiscard]] std::optional<Fault> fatal() const {
    for (const Team& team : teams_) {
      if (team.bounds.fatal) return team.bounds.fatal;
    }
    return std::nullopt;
  }

 private:
  const Kernel& kernel_;
  typename Team::Options options_;
  Spread spread_;
  std::deque<Team> teams_;
};

}  // namespace warpbook::simulator
