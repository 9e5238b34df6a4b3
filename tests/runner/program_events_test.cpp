#include <gmock/gmock.h>

#include "runner/program_events.hpp"
#include "support/support.hpp"
#include "wording/program_summary.hpp"

namespace warpbook::testing {
namespace {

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

}  // namespace
}  // namespace warpbook::testing
