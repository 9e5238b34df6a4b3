#include <gmock/gmock.h>

#include "base/words.hpp"
#include "diagnosis/build_advice.hpp"
#include "process/activity.hpp"
#include "runner/program_events.hpp"
#include "sources/variable_names.hpp"
#include "support/support.hpp"
#include "toolchain/cache_entry.hpp"
#include "toolchain/compiler_flags.hpp"
#include "wording/program_summary.hpp"

namespace warpbook::testing {
namespace {

using Words = std::vector<std::string>;

TEST(CompilerFlags, TakeEverySpellingOfNvcc) {
  const toolchain::CompilerFlags flags = toolchain::readCompilerFlags(
      splitWords("-Ia -I b --include-path=c -DX=1 -D Y -UZ --std c++20 -rdc true -lineinfo -lm "
                 "-gencode arch=compute_52,code=sm_52 -Xcompiler '-O2 -fopenmp' --fmad=false"));
  EXPECT_EQ(flags.includeFolders, (Words{"a", "b", "c"}));
  EXPECT_EQ(flags.host, (Words{"-DX=1", "-DY", "-UZ", "-O2", "-fopenmp"}));
  EXPECT_EQ(flags.standard, "c++20");
  EXPECT_TRUE(flags.relocatable);
  EXPECT_EQ(flags.libraries, Words{"m"});
  EXPECT_EQ(flags.nvcc, Words{"-fmad=false"});
  EXPECT_FALSE(toolchain::readCompilerFlags({"-rdc=false"}).relocatable);
}

TEST(Words, SurviveBeingJoinedAndSplit) {
  const Words words = {"plain", "", "two words", "it's", "\"quoted\"", "$HOME", "C:\\data"};
  EXPECT_EQ(splitWords(joinWords(words)), words);
  EXPECT_EQ(splitWords("  a  \"b c\"d 'unclosed e"), (Words{"a", "b cd", "unclosed e"}));
}

TEST(CallSites, NameTheVariableThatACallSets) {
  using sources::variablesSetBy;
  EXPECT_EQ(variablesSetBy("CHECK(cudaMalloc((void **) &dIn, n));", "cudaMalloc"), Words{"dIn"});
  EXPECT_EQ(variablesSetBy("cudaMalloc(reinterpret_cast<void**>(&(m->rows[i])), 4)", "cudaMalloc"),
            Words{"m->rows[i]"});
  EXPECT_EQ(variablesSetBy("cudaMalloc(&a, 4); cudaMallocHost(&h, 4); cudaMalloc<int>(&b, 4); "
                           "// cudaMalloc(&c, 4)",
                           "cudaMalloc"),
            (Words{"a", "b"}));
  EXPECT_EQ(variablesSetBy("cudaMalloc(out, n & 3);", "cudaMalloc"), Words{""});
  EXPECT_EQ(variablesSetBy("thrust::device_vector<pair<int, int>> v (100, 1);", "cudaMalloc"),
            Words{"v"});
  EXPECT_EQ(variablesSetBy("device_vector<int> a(n), b(n);", "cudaMalloc"), Words{});
}

TEST(CompilerRemarks, AreFoundInTheWordsOfBothCompilers) {
  std::string seen;
  for (const diagnosis::Remark& remark :
       diagnosis::remarksIn("a (1).cu(4): warning #177-D: unused\n  int x;\n"
                            "/usr/include/b.h:9:1: error: elsewhere\nb.h:12:3: error: no: never\n",
                            {{"a (1).cu"}, {"./b.h"}})) {
    seen += wording::placeOf(remark.where) + (remark.isError ? " ✗ " : " ! ") + remark.text + "|";
  }
  EXPECT_EQ(seen, "a (1).cu:4 ! unused|./b.h:12 ✗ no: never|");
}

TEST(Launches, OfALibraryGetAShortName) {
  const std::string kernel = "cub::v3::detail::reduce<" + std::string(100, 'T') + "::x>";
  EXPECT_EQ(wording::describe({{kernel, {2, 1, 1}, {64, 1, 1}}, 1}, english()),
            "cub::…::reduce<…><<<2, 64>>>");
}

TEST(ProgramEvents, OneMistakeIsOneFindingAndWarningsNeverHideAnError) {
  report::Report report{.program = report::ProgramRun{}};
  report::Finding leak{
      report::FindingKind::Leak, report::Severity::Warning, {"a.cu", 1}, {}, {"x", {"1"}}, 2};
  runner::addFinding(leak, report);
  leak.message.arguments = {"2"};
  runner::addFinding(leak, report);
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_EQ(report.findings[0].count, 4);

  for (leak.where.line = 2; leak.where.line <= 150; ++leak.where.line) {
    runner::addFinding(leak, report);
  }
  EXPECT_TRUE(report.passed());
  runner::addFinding({report::FindingKind::Race}, report);
  EXPECT_FALSE(report.passed());
  EXPECT_EQ(report.findings.size(), runner::kMostFindings);
  EXPECT_EQ(report.program->findingsOmitted, 51);
}

TEST(Estimator, GoesByThePaceOfThisLaunchAlone) {
  process::Estimator estimator;
  process::Activity activity;
  const auto at = [&](int seconds, std::uint64_t done) {
    activity.elapsed = Milliseconds(1000 * seconds);
    estimator.update({done, 4000}, activity);
    return english()(activity.describe());
  };
  EXPECT_EQ(at(50, 400), "Running… 10% of the blocks");
  EXPECT_EQ(at(53, 1000), "Simulating… 25% of this launch's 4,000 blocks, about 15 s left");
  EXPECT_EQ(at(70, 10), "Running… 0% of the blocks");
  EXPECT_THAT(at(71, 20), ::testing::EndsWith("about 7 min left"));
  EXPECT_EQ(at(500, 4000), "Running…");
}

TEST(Cache, DropsWhatWasUsedLongestAgo) {
  const Scratch scratch;
  for (const int hours : {1, 2, 3}) {
    last_write_time(scratch.write(std::to_string(hours) + "/program", "").parent_path(),
                    std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours));
  }
  toolchain::pruneCache(scratch.path(), 2);
  EXPECT_TRUE(exists(scratch.path() / "1") && exists(scratch.path() / "2"));
  EXPECT_FALSE(exists(scratch.path() / "3"));
}

}  // namespace
}  // namespace warpbook::testing
