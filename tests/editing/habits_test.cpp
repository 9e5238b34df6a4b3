// What people expect of any editor: finding, moving lines, closing brackets and completion.
#include <gmock/gmock.h>

#include "editing/closing_brackets.hpp"
#include "editing/completion.hpp"
#include "editing/finding.hpp"
#include "editing/marked_text.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using namespace editing;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

// As the keyboard types it.
std::string typedInto(const std::string& marked, const std::string& keys) {
  TextBuffer buffer = bufferOf(marked);
  for (const char key : keys) {
    const std::string character(1, key);
    if (!typeBracket(buffer, character)) type(buffer, character);
  }
  return shown(buffer);
}

TEST(Finding, GoesRoundTheTextAndCanMindCaseAndWholeNames) {
  EXPECT_EQ(after("a |n\nN n", selectMatch, Sought{"n"}, 0), "a ^n|\nN n");
  EXPECT_EQ(after("a ^n|\nN n", selectMatch, Sought{"n"}, 1), "a n\n^N| n");
  EXPECT_EQ(after("a ^n|\nN n", selectMatch, Sought{"n", true}, 1), "a n\nN ^n|");
  EXPECT_EQ(after("a ^n|\nN n", selectMatch, Sought{"n"}, -1), "a n\nN ^n|");
  EXPECT_EQ(after("|int n_1, n;", selectMatch, Sought{"n", false, true}, 1), "int n_1, ^n|;");
  EXPECT_EQ(after("// |每个线程", selectMatch, Sought{"线程"}, 1), "// 每个^线程|");
  EXPECT_EQ(after("a|b", selectMatch, Sought{"c"}, 1), "a|b");
  EXPECT_EQ(matchesIn(TextBuffer("aaaaa"), {"aa"}).size(), 2U);
  EXPECT_THAT(matchesIn(TextBuffer("a"), {""}), IsEmpty());
}

TEST(Finding, ReplacesOneOrAllAndOneUndoBringsAllBack) {
  EXPECT_EQ(after("^i| + i", replaceMatch, Sought{"i"}, "row"), "row + ^i|");
  EXPECT_EQ(after("^x| + i", replaceMatch, Sought{"i"}, "row"), "x + ^i|");
  TextBuffer buffer("if (i)\n  a[i] = i;");
  EXPECT_EQ(replaceAll(buffer, {"i", false, true}, "i + 1"), 3U);
  EXPECT_EQ(buffer.text(), "if (i + 1)\n  a[i + 1] = i + 1;");
  buffer.undo();
  EXPECT_EQ(buffer.text(), "if (i)\n  a[i] = i;");
}

TEST(Lines, MoveAndAreDuplicatedWithTheirSelection) {
  EXPECT_EQ(after("a\nb|b\nc", moveLines, -1), "b|b\na\nc");
  EXPECT_EQ(after("^a\nb|\nc", moveLines, 1), "c\n^a\nb|");
  EXPECT_EQ(after("a|\nb", moveLines, -1), "a|\nb");
  EXPECT_EQ(after("a\nb|", moveLines, 1), "a\nb|");
  EXPECT_EQ(after("a\nb|", duplicateLines), "a\nb\nb|");
  EXPECT_EQ(after("a|a\nb\nc", selectLines), "^aa\n|b\nc");
  EXPECT_EQ(after("^aa\n|b\nc", selectLines), "^aa\nb\n|c");
}

TEST(Brackets, AreClosedInCodeOnly) {
  EXPECT_EQ(typedInto("f|", "(a["), "f(a[|])");
  EXPECT_EQ(typedInto("f() |", "{\n"), "f() {\n  |\n}");
  EXPECT_EQ(typedInto("// |", "("), "// (|");
  EXPECT_EQ(typedInto("s = \"|\";", "("), "s = \"(|\";");
  EXPECT_EQ(typedInto("f|a", "("), "f(|a");
  EXPECT_EQ(typedInto("f|)", "("), "f(|)");
  EXPECT_EQ(after("f(|)", erasePair), "f|");
  EXPECT_EQ(after("f(g(|)", erasePair), "f(g(|)");
}

TEST(Brackets, WhoeverTypesBothGetsWhatTheyTyped) {
  EXPECT_EQ(typedInto("|", "void f(int* a) {\nif (a[g(0)]) {\nk<<<(n + 1) / 2, 2>>>(')');\n}\n}"),
            "void f(int* a) {\n  if (a[g(0)]) {\n    k<<<(n + 1) / 2, 2>>>(')');\n  }\n}|");
}

TEST(Completion, OffersTheFilesNamesNearestFirstAndThenCudas) {
  const std::vector<std::string> known = {"blockDim", "blockIdx", "threadIdx"};
  TextBuffer buffer = bufferOf("int blocks;\n// blockade\nint blockSum;\nx = blo|;");
  EXPECT_THAT(completionsAt(buffer, known),
              ElementsAre("blockSum", "blocks", "blockDim", "blockIdx"));
  completeWord(buffer, "blockIdx");
  EXPECT_THAT(shown(buffer), ::testing::EndsWith("x = blockIdx|;"));
  EXPECT_THAT(completionsAt(buffer, known), IsEmpty());
  EXPECT_THAT(completionsAt(bufferOf("threadi|"), known), ElementsAre("threadIdx"));
  EXPECT_TRUE(wordBeingTyped(bufferOf("// blo|")).empty());
}

}  // namespace
}  // namespace warpbook::testing
