// The terminal's commands, on what the released version saved.
#include "saved/released.hpp"

#include <gmock/gmock.h>

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;

TEST(ReleasedPack, LoadsAndPasses) {
  const Released released;
  const Outcome outcome =
      warpbook(product(), {"pack", "check", released.pack(), "--device", "sim"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("PASS  pack-average"));
  EXPECT_THAT(outcome.out, HasSubstr("PASS  pack-slope"));
}

TEST(ReleasedAnswers, AreHandedInByteForByte) {
  const Released released;
  const Path out = released.home().path() / "out";
  const Outcome outcome =
      warpbook(product(), {"export", "answers", out}, {{"XDG_DATA_HOME", released.home().path()}});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  for (const std::string name : {"bank-conflict.cu", "block-sum.cu", "daily-change.cu",
                                 "reverse-race.cu", "scale-one-line.cu", "spare-threads.cu"}) {
    EXPECT_EQ(readBytes(out / name), Released::work().at("exercises/" + name));
  }
}

}  // namespace
}  // namespace warpbook::testing
