#include "text/source_text.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"
#include "text/encoding.hpp"

namespace warpbook::testing {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

class Encodings : public ::testing::Test {
 protected:
  void TearDown() override { setEncodingSetting({}); }

  std::string read(const std::string& bytes) { return readSource(scratch_.write("a.cu", bytes)); }
  bool isNoted() {
    return std::ranges::count(readInAssumedEncoding(), (scratch_.path() / "a.cu").string()) > 0;
  }

 private:
  Scratch scratch_;
};

TEST_F(Encodings, Utf8AndAByteOrderMarkAreCertainWhateverIsChosen) {
  setEncodingSetting({"Big5", "zh"});
  for (const std::string& bytes :
       {"é中\n"s, "\xEF\xBB\xBFé中\r\n"s, "\xFF\xFE\xE9\0\x2D\x4E\r\0\n\0"s,
        "\xFE\xFF\0\xE9\x4E\x2D\0\r"s, "\xFF\xFE\0\0\xE9\0\0\0\x2D\x4E\0\0\n\0\0\0"s}) {
    EXPECT_EQ(read(bytes), "é中\n");
    EXPECT_FALSE(isNoted());
  }
}

TEST_F(Encodings, AnyOtherFileIsReadInThatOfTheLanguageOrTheChosenOne) {
  const std::string latin = "J\xFCrgen M\xFCller \"\xE9\\n\" \x80";
  EXPECT_EQ(read(latin), "Jürgen Müller \"é\\n\" €");
  EXPECT_TRUE(isNoted());
  EXPECT_EQ(decodeName("M\xFCller"), "Müller");

  setEncodingSetting({"", "zh"});
  EXPECT_EQ(read("// \xD6\xD0\xD5\x5C\n"), "// 中誠\n");
  EXPECT_EQ(decodeName("\xC0\xEE\xCB\xC4"), "李四");
  EXPECT_THAT(english()(encodingNote({"a.cu"})),
              HasSubstr("`a.cu` is not UTF-8, so it was read as GB18030"));

  setEncodingSetting({"Windows-1252", "zh"});
  EXPECT_EQ(read(latin), "Jürgen Müller \"é\\n\" €");
  setEncodingSetting({"UTF-16LE", ""});
  EXPECT_EQ(read("a\0b\0"s), "ab");
}

TEST_F(Encodings, BytesThatAreNoCharacterAreShownAsSuchAndSpoilNothingElse) {
  EXPECT_EQ(read("a\x81z"), "a\uFFFDz");
  EXPECT_EQ(read("\xEF\xBB\xBF中\xFF\n中\xE4"), "中\uFFFD\n中\uFFFD");
  EXPECT_EQ(read("\xFF\xFE\0\xD8z\0z"s), "\uFFFDz\uFFFD");
  std::string many;
  for (int count = 0; count < 1000; ++count) {
    many += "中😀";
  }
  EXPECT_EQ(read(many), many);
  EXPECT_THAT(problemOf([&] { read("ELF\0"s); }), HasSubstr("is not text"));
}

TEST_F(Encodings, OnlyANameOfIconvsIsKnown) {
  for (const char* name : {"gbk", "latin1", "Shift_JIS", "utf-8"}) {
    EXPECT_TRUE(isKnownEncoding(name)) << name;
  }
  for (const char* name : {"", "Klingon", "GBK//IGNORE"}) {
    EXPECT_FALSE(isKnownEncoding(name)) << name;
  }
}

}  // namespace
}  // namespace warpbook::testing
