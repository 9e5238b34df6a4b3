#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

TEST(Strings, ArgumentsAndLiteralsStayText) {
  const Scratch scratch;
  wording::Strings say;
  say.add(scratch.write("en.toml", "[a]\nb = \"{1} and {0} in {1, 2}\"\nother = \"else {0}\"\n"));
  EXPECT_EQ(say("a.b", "{1}", "%s"), "%s and {1} in {1, 2}");
  EXPECT_EQ(say(report::literal("a.b")), "a.b");
  EXPECT_EQ(say("a.missing", "x"), "else x");
}

TEST(Strings, OneOfAThingIsSingular) {
  EXPECT_EQ(report::fill("{0} byte{s} in {1} row{s}", {"1", "11"}), "1 byte in 11 rows");
  EXPECT_EQ(report::fill("{0} byte{s} in {1} row{s}", {"0", "1"}), "0 bytes in 1 row");
}

}  // namespace
}  // namespace warpbook::testing
