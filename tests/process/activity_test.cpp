#include "process/activity.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

TEST(Estimator, GoesByThePaceOfThisLaunchAlone) {
  process::Estimator estimator;
  process::Activity activity;
  const auto at = [&](int seconds, std::uint64_t done) {
    activity.elapsed = Milliseconds(1000 * seconds);
    estimator.update({done, 4000}, activity);
    return english()(activity.describe());
  };
  EXPECT_EQ(at(50, 400), "Running… 10% of the blocks");
  EXPECT_EQ(at(53, 1000), "Simulating… 25% of this launch's 4,000 blocks, about 15 s left");
  EXPECT_EQ(at(70, 10), "Running… 0% of the blocks");
  EXPECT_THAT(at(71, 20), ::testing::EndsWith("about 7 min left"));
  EXPECT_EQ(at(500, 4000), "Running…");
}

}  // namespace
}  // namespace warpbook::testing
