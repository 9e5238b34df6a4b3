// Every instruction form, on the simulator, against what a real card answered.
#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

#include "simulator/bench.hpp"
#include "simulator/differential/recording.hpp"
#include "simulator/differential/values.hpp"
#include "simulator/instructions/instructions.hpp"
#include "simulator/ptx/matrix_moves.hpp"
#include "simulator/ptx/parser.hpp"

namespace warpbook::differential {
namespace {

using namespace simulator;

constexpr std::size_t kOptimised = 0;
constexpr std::size_t kDebug = 1;

const std::vector<Form>& allForms() {
  static const std::vector<Form> forms = readForms(DIFFERENTIAL_SOURCE "/forms");
  return forms;
}

// The forms of PTX, then those of CUDA C++.
std::span<const Form> formsOf(bool library) {
  return batchesOf(allForms(), allForms().size()).at(library ? 1 : 0);
}

const Recording& recording() {
  const char* const other = std::getenv("WARPBOOK_RECORDING");
  static const Recording read =
      readRecording(other != nullptr ? other : DIFFERENTIAL_SOURCE "/recording.txt");
  return read;
}

// Throws std::runtime_error at a fault.
Values resultsOf(const Form& form, const Kernel& kernel, Bench& bench) {
  const std::array addresses{bench.upload(inputsOf(form)), bench.upload(Values(kOutputWords))};
  Launch launch{.kernel = kernel, .memory = bench.memory, .time = bench.time};
  launch.grid = {kCases / kBlock, 1, 1};
  launch.block = {kBlock, 1, 1};
  launch.watchdog = 1'000'000'000;
  launch.parameters.resize(sizeof addresses);
  std::memcpy(launch.parameters.data(), addresses.data(), sizeof addresses);
  const Outcome outcome = run(launch);
  Values results = bench.download<std::uint64_t>(addresses[1]);
  results.resize(form.results.size() * kCases);
  for (const std::uint64_t address : addresses) {
    bench.memory.release(address);
  }
  if (!outcome.fault) return results;
  const report::Phrase& message = outcome.fault->message;
  throw std::runtime_error(message.key + ' ' + testing::PrintToString(message.arguments));
}

void expectAgreement(std::span<const Form> forms, const std::string& text,
                     std::initializer_list<std::size_t> builds) {
  Bench bench;
  Program program(ptx::parse(text), bench.memory, instructionSet());
  std::map<std::string, const Kernel*> kernels;
  for (const Kernel& kernel : program.kernels()) {
    kernels[kernel.name] = &kernel;
  }
  for (const Form& form : forms) {
    try {
      const Values results = resultsOf(form, *kernels.at(form.kernel), bench);
      const auto answers = recording().answers.find(form.key);
      if (answers == recording().answers.end()) throw std::runtime_error("it is not recorded");
      for (const std::size_t build : builds) {
        if (build != *builds.begin() && answers->second[0] == answers->second[1]) continue;
        const std::string found = differences(form, results, answers->second[build]);
        if (!found.empty()) ADD_FAILURE() << form.key << " (" << kBuilds[build] << ")\n" << found;
      }
    } catch (const std::runtime_error& error) {
      ADD_FAILURE() << form.key << ": " << error.what();
    }
  }
}

TEST(Differential, InstructionsAgreeWithTheCardInBothBuilds) {
  for (const std::span<const Form> batch : batchesOf(formsOf(false), 100)) {
    expectAgreement(batch, sourceOf(batch), {kOptimised, kDebug});
  }
}

TEST(Differential, OptimisedLibraryAgreesWithTheCard) {
  expectAgreement(formsOf(true), readFile(DIFFERENTIAL_BUILD "/optimised.ptx"), {kOptimised});
}

TEST(Differential, DebugLibraryAgreesWithTheCard) {
  expectAgreement(formsOf(true), readFile(DIFFERENTIAL_BUILD "/debug.ptx"), {kDebug});
}

TEST(Differential, EveryOpcodeHasAForm) {
  std::set<std::string, std::less<>> covered{
      "trap",  // it ends the launch, so there is no result to record
      // The programs in ../features compare these with a card.
      "mbarrier",
      "mma",
      "movmatrix",
      "suld",
      "sust",
      "tex",
      "tld4",
      "wmma",
      ptx::kTileAddress,
      ptx::kTileRow,
      ptx::kTileTranspose,
  };
  for (const ptx::Function& function : ptx::parse(sourceOf(formsOf(false))).functions) {
    for (const ptx::Statement& statement : function.statements) {
      covered.insert(statement.opcode);
    }
  }
  for (const auto& [opcode, rule] : instructionSet()) {
    EXPECT_TRUE(covered.contains(opcode)) << opcode << " needs a form, and a new recording";
  }
}

TEST(Differential, AWrongResultIsNoticed) {
  const auto differs = [](const Strings& allowances, std::uint64_t card, std::uint64_t simulated) {
    const Form form{.results = {"f32"}, .sources = {"f32"}, .allowances = allowances};
    Values results(kCases, card);
    const std::string recorded = condensed(form, textOf(results));
    results[7] = simulated;
    return !differences(form, results, recorded).empty();
  };
  EXPECT_FALSE(differs({}, 0x3F800000, 0x3F800000));
  EXPECT_TRUE(differs({}, 0x3F800000, 0x3F800001));
  EXPECT_TRUE(differs({}, 0x7FFFFFFF, 0x7FC00000));
  EXPECT_FALSE(differs({"any-nan"}, 0x7FFFFFFF, 0xFFC00000));
  EXPECT_TRUE(differs({"any-nan"}, 0x7FFFFFFF, 0x7F800000));
  EXPECT_FALSE(differs({"ulps=2"}, 0x3F800000, 0x3F7FFFFE));
  EXPECT_TRUE(differs({"ulps=2"}, 0x3F800000, 0x3F800003));
  EXPECT_TRUE(differs({"ulps=2"}, 0, 0x80000000));
  EXPECT_TRUE(differs({"absolute=-20"}, 0x3F800000, 0x7FFFFFFF));
  EXPECT_TRUE(differs({"absolute=-20"}, 0x3F800000, 0x3F800009));
  EXPECT_TRUE(differs({"relative=-20"}, 0x7F000000, 0x7F800000));
}

}  // namespace
}  // namespace warpbook::differential
