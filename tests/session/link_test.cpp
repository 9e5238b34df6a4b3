// Which device runs go to, as the link of --via opens and closes.
#include "session/in_a_session.hpp"

namespace warpbook::testing {
namespace {

class FollowingTheLink : public InASession {
 protected:
  using State = session::LinkStatus::State;

  static report::Device farCard(int ordinal) {
    return {.kind = report::DeviceKind::Gpu, .name = "far", .ordinal = ordinal, .host = "lab"};
  }

  void startWanting(const std::string& device) {
    backend.remote.emplace();
    backend.remote->now.site = {"lab", {.gpus = {{farCard(0)}, {farCard(1)}}}, kFakeSimulator};
    start({.lesson = pack.lesson, .device = device});
  }

  void become(State state) {
    backend.remote->now.state = state;
    frame();
  }
};

TEST_F(FollowingTheLink, LessonsRunHereUntilItOpensAndAfterItFails) {
  startWanting("auto");
  EXPECT_EQ(lastOrder().device, kFakeSimulator);
  finish();
  EXPECT_FALSE(session->hasFirstResult());
  become(State::Open);
  EXPECT_EQ(lastOrder().device, farCard(0));
  finish();
  frame({ask::HideLinkNews{}});
  become(State::Failed);
  EXPECT_EQ(lastOrder().device, kFakeSimulator);
  EXPECT_FALSE(session->devices().hidesLinkNews());
}

TEST_F(FollowingTheLink, APickedCardIsKeptWhenItOpensAgain) {
  startWanting("auto");
  become(State::Open);
  frame({ask::UseDevice{farCard(1)}});
  become(State::GivenBack);
  become(State::Open);
  EXPECT_EQ(*session->devices().device(), farCard(1));
}

TEST_F(FollowingTheLink, ACardThatIsNotThereCancelsIt) {
  startWanting("gpu:7");
  become(State::Open);
  EXPECT_NE(message(), "");
  EXPECT_EQ(backend.remote->now.state, State::Cancelled);
  EXPECT_EQ(*session->devices().device(), kFakeSimulator);
}

}  // namespace
}  // namespace warpbook::testing
