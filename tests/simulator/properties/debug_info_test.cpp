// The names and sizes that are read from nvcc's debugging information are those of sample.cu.
#include "simulator/ptx/debug_info.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "simulator/bench.hpp"

namespace warpbook::simulator::ptx {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;

const DebugInfo& sample() {
  static const DebugInfo info = readDebugInfo(readFile(SAMPLES "/unoptimised.ptx"));
  return info;
}

// "name bytes/elementBytes" for all that the symbols with this in their name hold.
std::vector<std::string> heldBy(std::string_view part) {
  std::vector<std::string> held;
  for (const auto& [symbol, variables] : sample().variables) {
    if (symbol.find(part) == std::string::npos) continue;
    for (const SourceVariable& variable : variables) {
      held.push_back(fmt::format("{} {}/{}", variable.name, variable.bytes, variable.elementBytes));
    }
  }
  return held;
}

TEST(DebugInfo, AVariableWithASymbolOfItsOwnHasItsNameAndSizes) {
  EXPECT_THAT(sample().variables.at("table"), ElementsAre(SourceVariable{"table", 0, 120, 4, 3}));
  EXPECT_THAT(heldBy("weights"), ElementsAre("weights 20/4"));
  EXPECT_THAT(heldBy("totals"), ElementsAre("totals 16/8"));
  EXPECT_THAT(heldBy("firstRow"), ElementsAre("firstRow 8/8"));
  EXPECT_THAT(heldBy("primes"), ElementsAre("primes 14/2"));
  EXPECT_THAT(heldBy("tile"), ElementsAre("tile 1088/4"));
  EXPECT_THAT(heldBy("spare"), ElementsAre("spare 0/8"));
  EXPECT_THAT(heldBy("variables_param_1"), Contains("index 4/4"));
}

TEST(DebugInfo, LocalVariablesLieApartInTheirFunctionsDepot) {
  EXPECT_THAT(heldBy("__local_depot"),
              IsSupersetOf({"quads 32/4", "points 40/20", "pointers 24/8", "colours 5/1",
                            "inner 24/8", "letters 9/1", "trail 24/4", "point 20/20"}));
  for (const auto& [symbol, variables] : sample().variables) {
    std::uint64_t end = 0;
    for (const SourceVariable& variable : variables) {
      EXPECT_GE(variable.offset, end) << variable.name;
      end = variable.offset + variable.bytes;
    }
  }
}

TEST(DebugInfo, IsEmptyForOptimisedCode) {
  EXPECT_TRUE(readDebugInfo(readFile(SAMPLES "/optimised.ptx")).variables.empty());
  EXPECT_TRUE(readDebugInfo("").variables.empty());
}

TEST(DebugInfo, ATypeThatNamesItselfHasNoSize) {
  // A variable `v` at cell+4, and at position 30 its type, a typedef.
  const DebugInfo info = readDebugInfo(R"(
      .section .debug_abbrev { .b8 1, 0x34, 0, 3, 8, 0x49, 0x13, 2, 10, 0, 0  // the variable
                               .b8 2, 0x16, 0, 0x49, 0x13, 0, 0, 0 }
      .section .debug_info { .b32 31 .b16 2 .b32 .debug_abbrev .b8 8
                             .b8 1, 118, 0 .b32 30 .b8 11, 3 .b64 cell+3 .b8 0x23, 1
                             type: .b8 2 .b32 30 })");
  EXPECT_THAT(info.variables.at("cell"), ElementsAre(SourceVariable{"v", 4, 0, 0}));
}

}  // namespace
}  // namespace warpbook::simulator::ptx
