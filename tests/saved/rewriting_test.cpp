#include "saved/rewriting.hpp"

#include <gmock/gmock.h>

#include <random>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

std::string rewritten(const std::string& bytes, const std::string& text,
                      const std::string& encoding = "Windows-1252") {
  return saved::rewrite(SavedText::of(bytes, encoding).value(), text);
}

TEST(Rewriting, KeepsTheEncodingAndTheMark) {
  EXPECT_EQ(rewritten("M\xFCller\n", "Jürgen Müller\n"), "J\xFCrgen M\xFCller\n");
  EXPECT_EQ(rewritten("\xD6\xD0\n", "中文\n", "GB18030"), "\xD6\xD0\xCE\xC4\n");
  EXPECT_EQ(rewritten("\xEF\xBB\xBFx", "中x"), "\xEF\xBB\xBF中x");
  EXPECT_EQ(rewritten("\xFE\xFF\0x"s, "x\n中"), "\xFE\xFF\0x\0\n\x4E\x2D"s);
  // This character has two spellings in CP932.
  EXPECT_EQ(rewritten("\x87\x90 \x81\xE0", "x≒ ≒y", "CP932"), "x\x87\x90 \x81\xE0y");
}

TEST(Rewriting, KeepsEachLinesEndAndAMissingLastOne) {
  EXPECT_EQ(rewritten("a\r\nb", "new\na\nb\nc"), "new\r\na\r\nb\r\nc");
  EXPECT_EQ(rewritten("a\r\nb\nc\rd\r\n", "A\nB\nC\nD\n"), "A\r\nB\nC\rD\r\n");
  EXPECT_EQ(rewritten("a\r\nb\nc\r\n", "a\nb\nnew\nc\n"), "a\r\nb\nnew\nc\r\n");
  EXPECT_EQ(rewritten("a\rb\n", "a\n\n"), "a\r\r");
}

TEST(Rewriting, KeepsUndecodableBytesEvenInALineThatIsEditedOrMoved) {
  EXPECT_EQ(rewritten("m\x81n\x8Dm\n", "[m\uFFFDx\uFFFDm]\n"), "[m\x81x\x8Dm]\n");
  EXPECT_EQ(rewritten("\x81\nx\ny\n", "x\ny\n\uFFFD\n"), "x\ny\n\x81\n");
  EXPECT_EQ(rewritten("\xEF\xBB\xBFx\xFF", "yx\uFFFD"), "\xEF\xBB\xBFyx\xFF");
}

TEST(Rewriting, RefusesWhatWouldNotBeReadBack) {
  EXPECT_THAT(problemOf([] { rewritten("\xE9", "é中"); }), HasSubstr("cannot hold `中`"));
  EXPECT_THAT(problemOf([] { rewritten("\xE9", "Ã©"); }), HasSubstr("read back differently"));
}

TEST(Rewriting, TypingIntoAnyBytesOnlyAddsThoseTyped) {
  std::mt19937 random(13);
  const std::vector<std::string> pieces = {"a", "b ", "\r\n", "\n", "\xD6\xD0", "\x81\x5C", "\xFF"};
  for (int round = 0; round < 200; ++round) {
    std::string bytes = "x\xFF";
    for (unsigned count = random() % 30; count > 0; --count) {
      bytes += pieces[random() % pieces.size()];
    }
    const SavedText file = SavedText::of(bytes, round % 2 ? "GB18030" : "Windows-1252").value();
    std::string text = file.text;
    for (int typed = 0; typed < 3; ++typed) {
      std::size_t place = random() % (text.size() + 1);
      while ((text[place] & 0xC0) == 0x80) {
        --place;
      }
      text.insert(place, "#");
    }
    ASSERT_EQ(replaced(saved::rewrite(file, text), "#", ""), bytes) << text;
  }
}

}  // namespace
}  // namespace warpbook::testing
