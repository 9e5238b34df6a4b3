#include "lexer/lexer.hpp"

#include <gmock/gmock.h>

#include <random>

#include "base/files.hpp"
#include "lexer/expressions.hpp"
#include "lexer/includes.hpp"

namespace warpbook::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string_view> textsOfTokens(std::string_view source) {
  std::vector<std::string_view> texts;
  for (const lexer::Token& token : lexer::tokensOf(source)) {
    texts.push_back(token.text);
  }
  return texts;
}

std::vector<std::string> asWritten(const std::vector<lexer::Include>& includes) {
  std::vector<std::string> names;
  names.reserve(includes.size());
  for (const lexer::Include& include : includes) {
    names.push_back((include.isQuoted ? "\"" : "<") + std::string(include.name));
  }
  return names;
}

TEST(Lexer, DropsCommentsButNotWhatLooksLikeOneInAString) {
  EXPECT_THAT(textsOfTokens("a /* b\n // */ c // d /*\ne /*/ f */ \"//\" '\"' \"\\\"/*\" g"),
              ElementsAre("a", "c", "e", "\"//\"", "'\"'", "\"\\\"/*\"", "g"));
}

TEST(Lexer, ReadsARawStringToItsOwnDelimiter) {
  EXPECT_THAT(textsOfTokens("u8R\"x(\")\"\n#if // \\)x\" a"),
              ElementsAre("u8R\"x(\")\"\n#if // \\)x\"", "a"));
  EXPECT_THAT(textsOfTokens("BAR\"(\" R\"a b(\""), ElementsAre("BAR", "\"(\"", "R", "\"a b(\""));
}

TEST(Lexer, CarriesDirectivesCommentsAndStringsOverASplice) {
  for (const std::string end : {"\n", "\r\n"}) {
    EXPECT_THAT(textsOfTokens(replaced("#define A \\\n1\nb // c \\\nd\ne", "\n", end)),
                ElementsAre("#", "define", "A", "1", "\n", "b", "e"));
    const std::string literal = "\"a\\" + end + "b\"";
    EXPECT_THAT(textsOfTokens(literal + end), ElementsAre(literal));
  }
}

TEST(Lexer, TellsDigitSeparatorsFromCharacters) {
  EXPECT_THAT(textsOfTokens("1'000'000+0xFF'FFu,1.5f,x1'a'"),
              ElementsAre("1'000'000", "+", "0xFF'FFu", ",", "1.5f", ",", "x1", "'a'"));
}

TEST(Lexer, EndsEveryDirectiveAndNoOtherLine) {
  EXPECT_THAT(textsOfTokens("a\n # if /*\n*/ b\nc\n#endif"),
              ElementsAre("a", "#", "if", "b", "\n", "c", "#", "endif", "\n"));
}

TEST(Lexer, GoesOnAfterWhatIsNotClosed) {
  EXPECT_THAT(textsOfTokens("#error don't\r\na \"b\nc /* d"),
              ElementsAre("#", "error", "don", "'t", "\n", "a", "\"b", "c"));
  EXPECT_THAT(textsOfTokens("R\"(a\nb"), ElementsAre("R\"(a\nb"));
  EXPECT_THAT(textsOfTokens("\"a\\"), ElementsAre("\"a\\"));
  EXPECT_TRUE(lexer::firstToken("/*/").isOpenComment());
  EXPECT_FALSE(lexer::firstToken("/**/").isOpenComment());
}

TEST(Lexer, KnowsKindsAndLines) {
  using enum lexer::Kind;
  std::vector<std::pair<lexer::Kind, int>> seen;
  for (const lexer::Token& token : lexer::tokensOf("长度 /*\r\n*/ = R\"(\n)\"\r\n2")) {
    seen.emplace_back(token.kind, token.line);
  }
  EXPECT_THAT(seen, ElementsAre(std::pair(Name, 1), std::pair(Punctuation, 2),
                                std::pair(Literal, 2), std::pair(Number, 4)));
}

TEST(Lexer, TakesAStepThroughAnyText) {
  constexpr std::string_view kAwkward = "R\"'\\/*()#1a \r\n";
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string source(12, ' ');
    std::ranges::generate(source, [&] { return kAwkward[random() % kAwkward.size()]; });
    for (std::string_view rest = source; !rest.empty();) {
      const std::string_view token = lexer::firstToken(rest).text;
      ASSERT_TRUE(!token.empty() && rest.starts_with(token)) << source;
      rest.remove_prefix(token.size());
    }
  }
}

TEST(Includes, AreFoundHoweverTheyAreSpaced) {
  EXPECT_THAT(asWritten(lexer::includesIn("#include<a//b.h>\r\n /**/ # include /**/ \"c\\\"\n"
                                          "#if 0\n#include \\\n \"it's.h\" // <d>\n#endif")),
              ElementsAre("<a//b.h", "\"c\\", "\"it's.h"));
}

TEST(Includes, AreNotFoundInCommentsStringsOrBrokenLines) {
  EXPECT_THAT(lexer::includesIn("// #include <a>\n/*\n#include <b>\n*/ R\"(\n#include <c>\n)\"\n"
                                "#include <d\n>\n#include E\n#include \"\"\ninclude <f>"),
              IsEmpty());
}

TEST(Includes, AreToldFromQuestionsAboutHeaders) {
  const std::string source = "#if __has_include(<a>) || __has_include( \"b\" )\n#include <c>\n";
  EXPECT_THAT(asWritten(lexer::headersAskedAboutIn(source)), ElementsAre("<a", "\"b"));
  EXPECT_THAT(asWritten(lexer::includesIn(source)), ElementsAre("<c"));
}

TEST(Expressions, ArgumentsEndAtTheCallsOwnCommas) {
  const std::vector<lexer::Token> tokens = lexer::tokensOf("f(a, b), c[1, 2], \",)\"), d");
  std::vector<std::string> arguments;
  for (const lexer::Tokens argument : lexer::argumentsIn(tokens)) {
    arguments.push_back(lexer::spellingOf(argument));
  }
  EXPECT_THAT(arguments, ElementsAre("f(a,b)", "c[1,2]", "\",)\""));
}

TEST(Expressions, StartWithWholeTokensOnly) {
  const std::vector<lexer::Token> tokens = lexer::tokensOf("v . data();");
  EXPECT_TRUE(lexer::startsWith(tokens, "v.data()"));
  EXPECT_FALSE(lexer::startsWith(tokens, "v.dat"));
  EXPECT_EQ(lexer::findPunctuation(tokens, ";("), 3U);
  EXPECT_EQ(lexer::findPunctuation(tokens, "v"), tokens.size());
}

}  // namespace
}  // namespace warpbook::testing
