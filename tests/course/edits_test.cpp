#include "course/edits.hpp"

#include <gmock/gmock.h>

#include <random>

#include "base/source_text.hpp"
#include "course/diff.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using namespace course;
using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

EditFile fileIn(const Scratch& data) { return {data.path() / "k.cu", readSource}; }

TEST(Edits, ThoseOfFormatOneOpenWhole) {
  const Path folder =
      editsFolder(WARPBOOK_SOURCE "/tests/course/saved/edits-format-1", "runtime-basics");
  EXPECT_THAT(editsIn(folder), ElementsAre("kernels/vector/add.cu"));
  EditFile file(folder / "kernels/vector/add.cu", readSource);
  const EditFile::Change change = file.readChange().value();
  EXPECT_EQ(change.text, "// 我的改动\nc[i] = a[i] - b[i];\n");
  EXPECT_EQ(change.original, "c[i] = a[i] + b[i];\n");
  ASSERT_EQ(file.versions().size(), 1U);
  EXPECT_EQ(file.version(1), (Edit{"c[i] = 0;\n", "c[i] = b[i] + a[i];\n"}));
  EXPECT_EQ(digestOf({{"a", "b"}}), "12340099932563210358");
}

TEST(Edits, AnotherWindowsTextIsToldFromAnEditorsAndNeverOverwrittenUnseen) {
  const Scratch data;
  EditFile first = fileIn(data);
  EditFile second = fileIn(data);
  EXPECT_EQ(first.save({"one", "original"}), std::nullopt);
  EXPECT_FALSE(first.readChange());
  EXPECT_TRUE(second.readChange().value().typedInWarpbook);

  EXPECT_EQ(first.save({"two", "original"}), std::nullopt);
  const report::Phrase notice = second.save({"three", "original"}).value();
  EXPECT_THAT(english()(notice), HasSubstr("also changed elsewhere"));
  EXPECT_EQ(readText(notice.arguments.at(1)), "two");
  EXPECT_EQ(first.readChange().value().text, "three");

  // Taking back the last change in another editor is a save like any other.
  data.write("k.cu", "two");
  EXPECT_FALSE(first.readChange().value().typedInWarpbook);
}

TEST(Edits, AreReadHoweverAnEditorSavedThem) {
  for (const std::string& bytes :
       {"\xEF\xBB\xBF//中\r\n"s, "//\xD6\xD0\r\n"s, "\xFF\xFE/\0/\0\x2D\x4E\r\0\n\0"s}) {
    const Scratch data;
    data.write("k.cu", bytes);
    EXPECT_EQ(fileIn(data).readChange().value().text, "//中\n");
  }
}

TEST(Edits, AHugeOrBinaryFileIsRefusedAndThenKeptAside) {
  for (const auto& [bytes, message] : {std::pair(std::string(kLargestEdit + 1, 'x'), "256 KiB"),
                                       std::pair("\x7F"s + "ELF\0\0"s, "text")}) {
    const Scratch data;
    data.write("k.cu", bytes);
    EditFile file = fileIn(data);
    EXPECT_THAT(problemOf([&] { file.readChange(); }), HasSubstr(message));
    EXPECT_EQ(readBytes(file.save({"mine", "original"}).value().arguments.at(1)), bytes);
    EXPECT_EQ(readText(file.path()), "mine");
  }
}

TEST(Edits, ThoseOfALessonThatIsGoneAreAnnouncedOnce) {
  const Scratch data;
  for (const char* lesson : {"here", "gone", "gone-but-reset"}) {
    EditFile(editsFolder(data.path(), lesson) / "a/k.cu", readSource)
        .save({std::string_view(lesson).ends_with("reset") ? "original" : "mine", "original"});
  }
  EXPECT_THAT(takeOrphanedEdits(data.path(), {"here"}), ElementsAre(data.path() / "edits/gone"));
  EXPECT_THAT(takeOrphanedEdits(data.path(), {"here"}), IsEmpty());
}

TEST(Diff, KeepsTheMostLinesAndFollowsRewrittenOnes) {
  const std::vector<DiffLine> diff = diffLines(split("a b c d e f", ' '), split("x a B d f", ' '));
  EXPECT_EQ(diff, (std::vector<DiffLine>{
                      {0, 1}, {1, 2}, {2, 0}, {3, 0}, {0, 3}, {4, 4}, {5, 0}, {6, 5}}));
  EXPECT_THAT(followLines(diff), ElementsAre(0, 2, 3, 0, 4, 0, 5));
}

TEST(Diff, AlwaysHoldsBothTextsWhole) {
  std::mt19937 random(5);
  for (const unsigned most : {1, 3, 3, 8, 8, 8, 20, 20, 100, 20'000}) {
    std::array<std::vector<std::string>, 2> texts;
    for (std::vector<std::string>& text : texts) {
      text.resize(most / 2 + random() % most);
      std::ranges::generate(text, [&] { return std::to_string(random() % 3); });
    }
    std::array<std::vector<std::string>, 2> rebuilt;
    for (const DiffLine& line : diffLines(texts[0], texts[1])) {
      if (line.before != 0) rebuilt[0].push_back(texts[0].at(line.before - 1));
      if (line.after != 0)
        rebuilt[1].push_back(line.isKept() ? rebuilt[0].back() : texts[1].at(line.after - 1));
    }
    EXPECT_EQ(rebuilt, texts);
  }
}

}  // namespace
}  // namespace warpbook::testing
