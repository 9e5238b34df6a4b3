#include "text/unicode.hpp"

#include <gmock/gmock.h>

namespace warpbook::testing {
namespace {

using ::testing::ElementsAre;

TEST(Wrapping, EnglishBreaksAfterSpaces) {
  EXPECT_THAT(unbreakablePieces("one  two, three"), ElementsAre("one  ", "two, ", "three"));
}

TEST(Wrapping, ChineseBreaksBetweenCharactersAndKeepsItsPunctuation) {
  EXPECT_THAT(unbreakablePieces("线程（warp）束。它"),
              ElementsAre("线", "程", "（warp）", "束。", "它"));
}

TEST(Wrapping, BrokenBytesAreReplacedOneByOne) {
  EXPECT_THAT(characters("a\xE7\xBA"
                         "b\xFF"),
              ElementsAre(U'a', 0xFFFD, 0xFFFD, U'b', 0xFFFD));
}

}  // namespace
}  // namespace warpbook::testing
