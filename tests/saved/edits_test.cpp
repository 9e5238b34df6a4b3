#include "saved/edits.hpp"

#include <gmock/gmock.h>

#include <random>

#include "saved/edit_file.hpp"
#include "support/support.hpp"
#include "text/diff.hpp"

namespace warpbook::testing {
namespace {

using namespace course;
using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

namespace fs = std::filesystem;

saved::EditFile fileIn(const Scratch& data) { return saved::EditFile(data.path() / "k.cu"); }

// The oldest first.
std::vector<std::string> versionsOf(const saved::EditFile& file) {
  std::vector<std::string> all;
  for (const saved::EditFile::Version& version : file.versions()) {
    all.insert(all.begin(), file.version(version.number).bytes);
  }
  return all;
}

TEST(Edits, ThoseOfFormatOneOpenWhole) {
  const Scratch data;
  copy(Path(WARPBOOK_SOURCE "/tests/course/saved/edits-format-1"), data.path(),
       fs::copy_options::recursive);
  const Path folder = saved::editsFolder(data.path(), "runtime-basics");
  EXPECT_THAT(saved::editsIn(folder), ElementsAre("kernels/vector/add.cu"));
  saved::EditFile file(folder / "kernels/vector/add.cu");
  const saved::EditFile::Change change = file.readChange().value();
  EXPECT_EQ(change.text, "// 我的改动\nc[i] = a[i] - b[i];\n");
  EXPECT_EQ(change.original, "c[i] = a[i] + b[i];\n");
  EXPECT_THAT(versionsOf(file), ElementsAre("c[i] = 0;\n"));
  EXPECT_EQ(file.originalOf(1), "c[i] = b[i] + a[i];\n");
  EXPECT_EQ(saved::digestOf({{"a", "b"}}), "12340099932563210358");
}

TEST(Edits, AnotherWindowsTextIsToldFromAnEditorsAndNeverOverwrittenUnseen) {
  const Scratch data;
  saved::EditFile first = fileIn(data);
  saved::EditFile second = fileIn(data);
  first.save({"one", "original"});
  EXPECT_FALSE(first.readChange());
  EXPECT_TRUE(second.readChange().value().typedInWarpbook);

  first.save({"two", "original"});
  EXPECT_THAT(first.takeNotices(), IsEmpty());
  second.save({"three", "original"});
  const report::Phrase notice = second.takeNotices().at(0);
  EXPECT_THAT(english()(notice), HasSubstr("also changed elsewhere"));
  EXPECT_EQ(readText(notice.arguments.at(1)), "two");
  EXPECT_EQ(first.readChange().value().text, "three");

  // Taking back the last change in another editor is a save like any other.
  data.write("k.cu", "two");
  EXPECT_FALSE(first.readChange().value().typedInWarpbook);
}

TEST(Edits, TypedTextBecomesOneVersionWhateverBefallsItsFile) {
  using Mishap = std::function<void(const Scratch&)>;
  const std::map<std::string, Mishap> mishaps = {
      {"older buffer", [](const Scratch& data) { data.write("k.cu", "older"); }},
      {"the original", [](const Scratch& data) { data.write("k.cu", "original"); }},
      {"renamed over",
       [](const Scratch& data) { rename(data.write("new", "older"), data.path() / "k.cu"); }},
      {"emptied", [](const Scratch& data) { resize_file(data.path() / "k.cu", 0); }},
      {"cut short", [](const Scratch& data) { resize_file(data.path() / "k.cu", 3); }},
      {"zeroed", [](const Scratch& data) { data.write("k.cu", "\0\0\0"s); }},
      {"deleted", [](const Scratch& data) { remove(data.path() / "k.cu"); }}};
  for (const auto& [name, mishap] : mishaps) {
    for (const bool reopened : {false, true}) {
      SCOPED_TRACE(name + (reopened ? ", while closed" : ", while open"));
      const Scratch data;
      saved::EditFile file = fileIn(data);
      file.save({"typ", "original"});
      file.save({"typed", "original"});
      mishap(data);
      if (reopened) file = fileIn(data);
      problemOf([&] { file.readChange(); });
      EXPECT_THAT(english()(file.takeNotices().at(0)), HasSubstr("kept as version 1"));
      problemOf([&] { fileIn(data).readChange(); });
      file.save({"next", "original"});
      EXPECT_THAT(versionsOf(file), ElementsAre("typed"));
      EXPECT_EQ(file.originalOf(1), "original");
    }
  }
}

TEST(Edits, AnOpenFileOutlivesTheDeletionOfItsWholeFolder) {
  const Scratch data;
  saved::EditFile file(data.path() / "exercises/k.cu");
  file.save({"typed", "original"});
  remove_all(data.path() / "exercises");
  EXPECT_EQ(file.readChange().value().text, std::nullopt);
  EXPECT_THAT(versionsOf(file), ElementsAre("typed"));
}

TEST(Edits, AnotherEditorsSavesMakeNoVersionsUntilItsFileIsWiped) {
  const Scratch data;
  for (const char* text : {"one", "two", ""}) {
    EXPECT_THAT(versionsOf(fileIn(data)), IsEmpty());
    data.write("k.cu", text);
    fileIn(data).readChange();
  }
  EXPECT_THAT(versionsOf(fileIn(data)), ElementsAre("two"));
}

TEST(Edits, ASaveKeepsBothTextsThatItNeverSaw) {
  const Scratch data;
  fileIn(data).save({"another window's", "original"});
  data.write("k.cu", "another editor's");
  fileIn(data).save({"mine", "original"});
  EXPECT_THAT(versionsOf(fileIn(data)), ElementsAre("another window's", "another editor's"));
}

TEST(Edits, TextThatTheEncodingCannotHoldIsAVersionAfterARestart) {
  const Scratch data;
  data.write("k.cu", "\xE9\r\n");
  saved::EditFile file = fileIn(data);
  file.readChange();
  EXPECT_THROW(file.save({"é中\n", ""}), Problem);
  EXPECT_THROW(file.save({"é中文\n", ""}), Problem);
  EXPECT_EQ(fileIn(data).readChange().value().text, "é\n");
  EXPECT_THAT(versionsOf(file), ElementsAre("é中文\r\n"));
}

TEST(Edits, AreSavedAsTheirFileOrElseAsTheCoursesIs) {
  const Scratch data;
  saved::EditFile file(data.path() / "k.cu", SavedText::of("// \xE9\r\na").value());
  file.save({"// é\nb\na", "// é\na"});
  EXPECT_EQ(readBytes(file.path()), "// \xE9\r\nb\r\na");

  data.write("k.cu", "\xFF\xFE/\0\x2D\x4E\r\0\n\0"s);
  EXPECT_EQ(file.readChange().value().text, "/中\n");
  file.save({"/中\nx", "// é\na"});
  EXPECT_EQ(readBytes(file.path()), "\xFF\xFE/\0\x2D\x4E\r\0\n\0x\0"s);
}

TEST(Edits, TypingGoesThroughALinkButNeverIntoAFileThatIsNotText) {
  const Scratch data;
  const Path target = data.write("repository/mine.cu", "one");
  create_symlink(target, data.path() / "k.cu");
  saved::EditFile file = fileIn(data);
  file.readChange();
  file.save({"two", "original"});
  EXPECT_EQ(readBytes(target), "two");

  data.write(target, "\0"s);
  EXPECT_THAT(problemOf([&] { file.save({"three", "original"}); }), HasSubstr("is a link"));
  EXPECT_EQ(readBytes(target), "\0"s);
  EXPECT_TRUE(is_symlink(file.path()));
}

TEST(Edits, AHugeOrBinaryFileIsRefusedAndThenKeptAside) {
  for (const auto& [bytes, message] :
       {std::pair(std::string(saved::kLargestEdit + 1, 'x'), "1024 KiB"),
        std::pair("\x7F"s + "ELF\0\0"s, "text")}) {
    const Scratch data;
    data.write("k.cu", bytes);
    saved::EditFile file = fileIn(data);
    EXPECT_THAT(problemOf([&] { file.readChange(); }), HasSubstr(message));
    file.save({"mine", "original"});
    EXPECT_EQ(readBytes(file.takeNotices().at(0).arguments.at(1)), bytes);
    EXPECT_EQ(readText(file.path()), "mine");
  }
}

TEST(Edits, ThoseOfALessonThatIsGoneAreAnnouncedOnce) {
  const Scratch data;
  for (const char* lesson : {"here", "gone", "gone-but-reset"}) {
    saved::EditFile(saved::editsFolder(data.path(), lesson) / "a/k.cu")
        .save({std::string_view(lesson).ends_with("reset") ? "original" : "mine", "original"});
  }
  EXPECT_THAT(saved::takeOrphanedEdits(data.path(), {"here"}),
              ElementsAre(data.path() / "edits/gone"));
  EXPECT_THAT(saved::takeOrphanedEdits(data.path(), {"here"}), IsEmpty());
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
