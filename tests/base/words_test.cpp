#include "base/words.hpp"

#include <gmock/gmock.h>

namespace warpbook::testing {
namespace {

TEST(Words, SurviveBeingJoinedAndSplit) {
  const std::vector<std::string> words = {"plain",      "",      "two words", "it's",
                                          "\"quoted\"", "$HOME", "C:\\data"};
  EXPECT_EQ(splitWords(joinWords(words)), words);
  EXPECT_EQ(splitWords("  a  \"b c\"d 'unclosed e"),
            (std::vector<std::string>{"a", "b cd", "unclosed e"}));
}

}  // namespace
}  // namespace warpbook::testing
