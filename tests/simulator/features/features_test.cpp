// The programs of this folder on the simulator, beside what they printed on a card.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using Lines = std::vector<std::string>;

Path featureFile(const std::string& name) {
  return Path(WARPBOOK_SOURCE) / "tests/simulator/features" / name;
}

Lines recorded(const std::string& name) {
  return split(readText(featureFile("recorded/" + name + ".txt")), '\n');
}

Outcome runFeature(Lines command, const std::string& name, const Lines& arguments = {}) {
  const Path source = featureFile(name + ".cu");
  if (readText(source).find("-rdc=true") != std::string::npos) command.emplace_back("-rdc=true");
  command.insert(command.end(), {source, "--"});
  command.insert(command.end(), arguments.begin(), arguments.end());
  return warpbook(product(), command);
}

Lines simulated(const std::string& name, const Lines& arguments = {}) {
  const Outcome outcome = runFeature({"exec", "--device", "sim"}, name, arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return split(outcome.out, '\n');
}

std::vector<double> numbersAfter(const std::string& mark, const std::string& line) {
  std::istringstream words(line.substr(line.rfind(mark) + mark.size()));
  return {std::istream_iterator<double>(words), {}};
}

void expectTheSame(const Lines& ours, const Lines& cards) {
  const std::string rough = ": within";
  ASSERT_EQ(ours.size(), cards.size());
  ASSERT_GT(cards.size(), 1);
  for (std::size_t index = 0; index < cards.size(); ++index) {
    if (cards[index].find(rough) == std::string::npos || ours[index] == cards[index]) {
      EXPECT_EQ(ours[index], cards[index]);
      continue;
    }
    const std::vector<double> wanted = numbersAfter(rough, cards[index]);
    EXPECT_THAT(numbersAfter(rough, ours[index]),
                ::testing::Pointwise(::testing::DoubleNear(wanted.front()), wanted))
        << cards[index];
  }
}

class Feature : public ::testing::TestWithParam<std::string> {};

TEST_P(Feature, GivesTheCardsResultsAndNoFinding) {
  expectTheSame(simulated(GetParam()), recorded(GetParam()));
  if (std::filesystem::exists(featureFile("recorded/" + GetParam() + "_mistakes.txt")))
    expectTheSame(simulated(GetParam(), {"mistakes"}), recorded(GetParam() + "_mistakes"));

  const auto report = nlohmann::json::parse(runFeature({"check", "--json"}, GetParam()).out);
  EXPECT_EQ(report.at("verdict"), "PASS") << report.at("error");
  EXPECT_EQ(report.at("findings"), nlohmann::json::array());
}

INSTANTIATE_TEST_SUITE_P(Simulated, Feature,
                         ::testing::Values("cooperation", "graphs", "libraries", "nested_launches",
                                           "tensor_cores", "textures"),
                         [](const auto& test) { return test.param; });

TEST(Features, AttributesAreTheCardsUnlessTheyPromiseWhatIsRefused) {
  // The place on the bus; mipmaps; several GPUs; virtual memory, sharing, clusters and the like.
  const auto mayDiffer = [](std::size_t attribute) {
    return std::set<std::size_t>{33, 34, 50, 73, 74, 77, 96, 102, 103, 107, 110}.contains(
               attribute) ||
           (attribute >= 112 && attribute != 115);
  };
  const Lines ours = simulated("attributes");
  const Lines cards = recorded("attributes");
  ASSERT_GE(ours.size(), 120);
  for (std::size_t index = 0; index < ours.size(); ++index) {
    if (mayDiffer(index + 1)) continue;
    EXPECT_EQ(ours[index], cards.at(index));
  }
}

TEST(Features, TakeAboutTheCardsTime) {
  const Lines ours = simulated("times", {"1"});
  const Lines cards = recorded("times");
  ASSERT_EQ(ours.size(), cards.size());
  for (std::size_t index = 0; index < cards.size() && !cards[index].empty(); ++index) {
    const double ratio =
        numbersAfter(":", ours[index]).at(0) / numbersAfter(":", cards[index]).at(0);
    EXPECT_THAT(ratio, ::testing::AllOf(::testing::Gt(0.5), ::testing::Lt(1.5))) << ours[index];
  }
}

}  // namespace
}  // namespace warpbook::testing
