// The text of an editor, its history, and its document.
#include <gmock/gmock.h>

#include <random>

#include "editing/document.hpp"
#include "editing/marked_text.hpp"
#include "editing/tokens.hpp"
#include "support/support.hpp"
#include "text/source_text.hpp"
#include "text/unicode.hpp"

namespace warpbook::testing {
namespace {

using namespace editing;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Editing, TheCaretMovesByCharactersWordsAndLines) {
  EXPECT_EQ(after("a线|程", moveCaret, Motion::Left, false), "a|线程");
  EXPECT_EQ(after("a|\nb", moveCaret, Motion::Right, true), "a^\n|b");
  EXPECT_EQ(after("^ab|c", moveCaret, Motion::Left, false), "|abc");
  EXPECT_EQ(after("x|  block_1.y", moveCaret, Motion::WordRight, false), "x  block_1|.y");
  EXPECT_EQ(after("a += |b", moveCaret, Motion::WordLeft, false), "a |+= b");
  EXPECT_EQ(after("|每个线程，一个", moveCaret, Motion::WordRight, false), "每个线程|，一个");
  EXPECT_EQ(after("  a|", moveCaret, Motion::LineStart, false), "  |a");
  EXPECT_EQ(after("  |a", moveCaret, Motion::LineStart, false), "|  a");
  EXPECT_EQ(after("|", moveCaret, Motion::WordLeft, false), "|");

  TextBuffer buffer = bufferOf("abcd|e\n\n线程块\n\tx");
  buffer.moveByLines(1, false);
  buffer.moveByLines(1, false);
  EXPECT_EQ(shown(buffer), "abcde\n\n线程|块\n\tx");
  buffer.moveByLines(1, true);
  EXPECT_EQ(shown(buffer), "abcde\n\n线程^块\n\t|x");
  buffer.moveByLines(-40, false);
  EXPECT_EQ(buffer.caret(), Position{});
  EXPECT_EQ(wordAt(buffer, {0, 5}), (Selection{{0, 0}, {0, 5}}));
}

TEST(Editing, LinesIndentThemselves) {
  EXPECT_EQ(after("  |", type, "if (a) {  // 是\nb;\n\n}\nc"),
            "  if (a) {  // 是\n    b;\n\n  }\n  c|");
  EXPECT_EQ(after("f() {|}", type, "\n"), "f() {\n  |\n}");
  EXPECT_EQ(after("  a; // {|", type, "\n"), "  a; // {\n  |");
  EXPECT_EQ(after("  a, | b", type, "\n"), "  a,\n  |b");
  EXPECT_EQ(after("|  a", type, "\n"), "\n|  a");
  EXPECT_EQ(after("f(a,\n    b) {\n  c;\n  |", type, "}"), "f(a,\n    b) {\n  c;\n}|");
  EXPECT_EQ(after("    |a", eraseText, Motion::Left), "  |a");
  EXPECT_EQ(after("a|", indent), "a |");
  EXPECT_EQ(after("^a\n\nb\n|c", indent), "^  a\n\n  b\n|c");
  EXPECT_EQ(after("   a^\n\tb\n c|", outdent), " a^\nb\nc|");
}

TEST(Editing, CommentsGoOnAndOff) {
  EXPECT_EQ(after("  ^a\n\n    // b|", toggleComment), "  // ^a\n\n  //   // b|");
  EXPECT_EQ(after("  // ^a\n\n  //b|", toggleComment), "  ^a\n\n  b|");
  EXPECT_EQ(after("  |", toggleComment), "  // |");
}

TEST(Editing, WhatIsPastedIsMadeText) {
  EXPECT_EQ(after("a^b|c", pasteText, "\xEF\xBB\xBF线\r\n\xC2\xA0\x1B\xFFx\ry"), "a线\n x\ny|c");
  TextBuffer buffer = bufferOf("a\nb|b\nc");
  EXPECT_EQ(cutText(buffer), "bb\n");
  EXPECT_EQ(shown(buffer), "a\n|c");

  TextBuffer small("abc", 4);
  pasteText(small, "de");
  EXPECT_TRUE(small.takeRefusal());
  pasteText(small, "d");
  EXPECT_FALSE(small.takeRefusal());
  EXPECT_EQ(small.text(), "dabc");
}

TEST(Editing, UndoTakesBackAWordOrARunOfErasingAtATime) {
  TextBuffer buffer = bufferOf("^old|");
  type(buffer, "int count");
  eraseText(buffer, Motion::Left);
  eraseText(buffer, Motion::Left);
  moveCaret(buffer, Motion::Left, false);
  eraseText(buffer, Motion::Left);
  std::vector<std::string> states;
  while (buffer.canUndo()) {
    buffer.undo();
    states.push_back(shown(buffer));
  }
  EXPECT_THAT(states, ElementsAre("int co|u", "int count|", "int|", "^old|"));
  buffer.redo();
  type(buffer, "x");
  EXPECT_EQ(shown(buffer), "intx|");
  EXPECT_FALSE(buffer.canRedo());
}

TEST(Editing, AnyCommandsAreUndoneAndRedoneExactlyAndSplitNoCharacter) {
  const std::string start = "f() {\n\t/* 线程 */ a[i];\n}";
  TextBuffer buffer(start);
  std::mt19937 random(11);
  const auto motion = [&] { return static_cast<Motion>(random() % 6); };
  const auto place = [&] {
    return Position{static_cast<int>(random() % 9) - 1, static_cast<int>(random() % 20)};
  };
  const std::vector<std::function<void()>> commands = {
      [&] {
        type(buffer, std::array{"块", "{\n", "}", " ", "/*", "*/", "\n", "x("}[random() % 8]);
      },
      [&] { moveCaret(buffer, motion(), random() % 2 == 0); },
      [&] { buffer.moveByLines(static_cast<int>(random() % 5) - 2, random() % 2 == 0); },
      [&] { buffer.select(place(), place()); },
      [&] { eraseText(buffer, motion()); },
      [&] { pasteText(buffer, start); },
      [&] { cutText(buffer); },
      [&] { indent(buffer); },
      [&] { outdent(buffer); },
      [&] { toggleComment(buffer); }};
  for (int count = 0; count < 1500; ++count) {
    commands[random() % commands.size()]();
    ASSERT_EQ(std::ranges::count(characters(shown(buffer)), U'\uFFFD'), 0) << shown(buffer);
  }
  const std::string end = buffer.text();
  while (buffer.canUndo()) {
    buffer.undo();
  }
  EXPECT_EQ(buffer.text(), start);
  while (buffer.canRedo()) {
    buffer.redo();
  }
  EXPECT_EQ(buffer.text(), end);
}

TEST(Highlighting, KnowsCommentsOverLinesStringsAndStrayPunctuation) {
  const std::vector<std::string> lines =
      linesOf("if (\"/*)\" /* (\nint */ 1.5f)；'\"' threadIdx // /*\n[");
  EXPECT_THAT(commentedStarts(lines), ElementsAre(false, true, false));
  bool inComment = true;
  std::string kinds;
  for (const Token& token : tokensOf(lines[1], inComment)) {
    if (token.text != " ") kinds += "pkcl/!"[static_cast<int>(token.kind)];
  }
  EXPECT_EQ(kinds, "/lp!lc/");
  const std::pair<Position, Position> pair({0, 3}, {1, 11});
  EXPECT_EQ(bracketsAt(lines, {0, 3}), pair);
  EXPECT_EQ(bracketsAt(lines, {1, 12}), pair);
  EXPECT_EQ(bracketsAt(lines, {2, 0}), std::nullopt);
}

Document open(const Scratch& data, std::optional<std::string> courseText) {
  saved::EditFile file(data.path() / "k.cu", SavedText::of(courseText.value_or("")).value());
  Document document("k.cu", std::move(courseText), std::move(file));
  document.load();
  return document;
}

TEST(Documents, AnEditOutlivesTheCoursesUpdatesAndAResetButAnUntouchedFileFollowsThem) {
  const Scratch data;
  Document first = open(data, "a\nb\n");
  type(first.buffer(), "mine\n");
  EXPECT_EQ(first.offered(), "a\nb\n");
  EXPECT_EQ(first.follow(first.courseText(), 2), 3);
  first.save();

  Document gone = open(data, std::nullopt);
  EXPECT_EQ(gone.text(), "mine\na\nb\n");
  EXPECT_EQ(gone.original(), "a\nb\n");

  Document updated = open(data, "new\n");
  EXPECT_EQ(updated.text(), "mine\na\nb\n");
  EXPECT_TRUE(updated.isOfAnOlderCourse());
  EXPECT_FALSE(updated.buffer().canUndo());
  updated.reset();
  updated.save();

  Document again = open(data, "newer\n");
  EXPECT_EQ(again.text(), "newer\n");
  again.restore(again.file()->versions().at(0).number);
  EXPECT_EQ(again.offered(), "mine\na\nb\n");
  EXPECT_EQ(again.original(), "a\nb\n");
  again.acceptUpdate();
  again.save();
  EXPECT_FALSE(open(data, "newer\n").isOfAnOlderCourse());
}

TEST(Documents, AnotherWindowsTypingIsShownButNotRun) {
  const Scratch data;
  Document here = open(data, "a\n");
  Document there = open(data, "a\n");
  type(there.buffer(), "half");
  there.save();
  here.look();
  EXPECT_EQ(here.text(), "halfa\n");
  EXPECT_EQ(here.offered(), "a\n");
}

TEST(Documents, ADeletedFileShowsTheOriginalAndItsTextComesBack) {
  const Scratch data;
  Document document = open(data, "a\n");
  type(document.buffer(), "mine\n");
  document.save();
  remove(data.path() / "k.cu");
  document.look();
  EXPECT_EQ(document.text(), "a\n");
  EXPECT_EQ(document.takeNotices().size(), 1U);
  document.restore(1);
  document.save();
  EXPECT_EQ(readBytes(data.path() / "k.cu"), "mine\na\n");
}

TEST(Documents, ACharacterThatTheEncodingLacksChangesNoByteUntilTheFileIsConverted) {
  const Scratch data;
  const std::string latin = "// M\xFCller\r\n";
  const Path file = data.write("k.cu", latin);
  Document document = open(data, "a\n");
  type(document.buffer(), "中");
  document.save();
  EXPECT_THAT(english()(document.failure()), HasSubstr("Windows-1252, which cannot hold `中`"));
  EXPECT_EQ(readBytes(file), latin);

  document.buffer().undo();
  ASSERT_TRUE(document.wantsSaving());
  document.save();
  EXPECT_TRUE(document.failure().empty());

  document.buffer().redo();
  document.convertToUtf8();
  document.save();
  EXPECT_EQ(readBytes(file), "中// Müller\r\n");
  document.restore(1);
  document.save();
  EXPECT_EQ(readBytes(file), latin);
}

TEST(Documents, WhereNothingCanBeWrittenTheTextStaysAndIsNotReset) {
  const Scratch data;
  Document document = open(data, "a\n");
  data.write("k.cu.kept", "a file where the folder should be");
  type(document.buffer(), "x");
  document.save();
  EXPECT_THAT(english()(document.failure()), HasSubstr("cannot be written"));
  EXPECT_FALSE(document.wantsSaving());
  EXPECT_THROW(document.reset(), Problem);
  type(document.buffer(), "y");
  EXPECT_TRUE(document.wantsSaving());
  EXPECT_EQ(document.text(), "xya\n");
}

}  // namespace
}  // namespace warpbook::testing
