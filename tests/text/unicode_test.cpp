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

TEST(Wrapping, KoreanBreaksAtItsSpacesThoughItIsWide) {
  EXPECT_THAT(unbreakablePieces("스레드 블록"), ElementsAre("스레드 ", "블록"));
}

TEST(Unicode, OverlongFormsAndSurrogatesAreNoCharacters) {
  EXPECT_THAT(characters("\xC0\x80"), ElementsAre(0xFFFD, 0xFFFD));
  EXPECT_THAT(characters("\xED\xA0\x80"), ElementsAre(0xFFFD, 0xFFFD, 0xFFFD));
}

TEST(Unicode, EachByteLeadsBackToItsCharacter) {
  const std::string_view text = "a线\x80😀";
  std::vector<std::size_t> starts;
  for (std::size_t byte = 0; byte <= text.size(); ++byte) {
    starts.push_back(startOfCharacterAt(text, byte));
  }
  EXPECT_THAT(starts, ElementsAre(0, 1, 1, 1, 4, 5, 5, 5, 5, 9));
}

TEST(Unicode, WidthsAreThoseOfATerminal) {
  EXPECT_EQ(terminalColumnsOf("线程，블록"), 10U);
  EXPECT_EQ(terminalColumnsOf("“µs…×”\a"), 7U);
  EXPECT_EQ(terminalColumnsOf("e\u0301"), 1U);
}

}  // namespace
}  // namespace warpbook::testing
