// Learners' mistakes. Each folder of cases/ holds good.cu, which must pass with no finding, and
// usually bad.cu, which must get the finding of expected.json on one of its lines. Its
// `words` must match the message, and with `may_pass` a warning is enough. The programs
// are model-written and their expectations model-labelled.
#include <algorithm>
#include <regex>

#include "programs/homework.hpp"

namespace warpbook::testing {
namespace {

constexpr std::size_t kMostFindings = 8;  // one mistake must not bury a student in reports

Path casesFolder() { return Path(WARPBOOK_SOURCE) / "tests/programs/cases"; }

std::vector<std::string> casesWith(const char* file) {
  std::vector<std::string> names;
  std::error_code notOnThisMachine;
  for (const auto& entry : std::filesystem::directory_iterator(casesFolder(), notOnThisMachine)) {
    if (entry.is_directory() && exists(entry.path() / file))
      names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Json check(const Path& file) {
  const Outcome outcome = warpbook(product(), {"check", "--json", file});
  const Json report = Json::parse(outcome.out);
  EXPECT_EQ(outcome.status, report.at("verdict") == "PASS" ? 0 : 1) << report.at("error");
  return report;
}

class Correct : public ::testing::TestWithParam<std::string> {};
class Mistaken : public ::testing::TestWithParam<std::string> {};

TEST_P(Correct, PassesWithNoFinding) {
  const Json report = check(casesFolder() / GetParam() / "good.cu");
  EXPECT_EQ(report.at("verdict"), "PASS") << report.at("output");
  EXPECT_EQ(report.at("findings"), Json::array());
}

TEST_P(Mistaken, IsNamedOnItsLine) {
  const Path file = casesFolder() / GetParam() / "bad.cu";
  const Json expected = Json::parse(readText(file.parent_path() / "expected.json"));
  const Json report = check(file);
  const Json& findings = report.at("findings");
  const Json kinds =
      expected.at("kind").is_array() ? expected.at("kind") : Json::array({expected.at("kind")});
  if (!expected.value("may_pass", false)) {
    EXPECT_EQ(report.at("verdict"), kinds[0] == "leak" ? "PASS" : "FAIL");
  }
  EXPECT_LE(findings.size(), kMostFindings) << findings.dump(1);
  if (kinds[0] == "wrong-result") return;

  const std::regex words(expected.value("words", ""), std::regex::icase);
  const auto namesTheCause = [&](const Json& text) {
    return std::regex_search(text.get<std::string>(), words);
  };
  if (kinds[0] == "compile-error") {
    EXPECT_TRUE(namesTheCause(report.at("error").at("explanation"))) << report.at("error");
    return;
  }

  const auto isExpected = [&](const Json& place) {
    const Json& lines = expected.at("lines");
    return !place.is_null() && place.at("file") == file.string() &&
           std::count(lines.begin(), lines.end(), place.at("line")) > 0;
  };
  EXPECT_TRUE(std::any_of(findings.begin(), findings.end(),
                          [&](const Json& finding) {
                            return std::count(kinds.begin(), kinds.end(), finding.at("kind")) > 0 &&
                                   namesTheCause(finding.at("message")) &&
                                   (isExpected(finding) || isExpected(finding.at("other")));
                          }))
      << expected << findings.dump(1);
}

std::string nameOf(const ::testing::TestParamInfo<std::string>& test) {
  return replaced(test.param, "-", "_");
}

INSTANTIATE_TEST_SUITE_P(Cases, Correct, ::testing::ValuesIn(casesWith("good.cu")), nameOf);
INSTANTIATE_TEST_SUITE_P(Cases, Mistaken, ::testing::ValuesIn(casesWith("bad.cu")), nameOf);

}  // namespace
}  // namespace warpbook::testing
