#include <gmock/gmock.h>

#include <random>

#include "scenes.hpp"
#include "support/support.hpp"
#include "tracing/traced_run.hpp"
#include "xray/cells.hpp"
#include "xray/declared_shapes.hpp"
#include "xray/exchanges.hpp"
#include "xray/listing.hpp"
#include "xray/moments.hpp"
#include "xray/products.hpp"
#include "xray/tapes.hpp"
#include "xray/variables.hpp"

namespace warpbook::xray {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

report::SourceLine line(const std::string& comment) {
  return {"scenes.cu", testing::lineOfScene(comment)};
}

struct Scene {
  explicit Scene(const std::string& name, Aim aim = {}, bool wantsReport = true) {
    const report::ProgramJob job{{"scenes.cu"}, {}, {name}, testing::scenesFile().parent_path()};
    runner::Runner runner(testing::product());
    const TraceOrder order{
        {job}, {{"scenes.cu", ""}}, *testing::findDevice("sim"), aim, wantsReport};
    report = tracing::runAndTrace(
        testing::product(), runner, order,
        [&](std::unique_ptr<TracedBlock> made) { traced = std::move(made); }, {});
    if (!traced)
      throw std::runtime_error("no trace: " + (report.error ? report.error->detail : ""));
  }

  [[nodiscard]] Replay& replay() const { return traced->replay; }
  void runTo(const std::string& comment, int times = 1) const {
    for (; times > 0; --times) {
      replay().seek(static_cast<std::ptrdiff_t>(nextRunOf(replay(), line(comment)).value()));
    }
  }
  [[nodiscard]] const LineCosts& costs(const std::string& comment) const {
    return traced->margins.at({"scenes.cu", line(comment).line});
  }
  [[nodiscard]] std::string cell(const std::string& name, std::int64_t index) const {
    const std::vector<Trace::Array>& arrays = replay().trace().arrays;
    const auto array = std::ranges::find(arrays, name, &Trace::Array::name);
    return array == arrays.end() ? "no array" : cellText(replay(), array - arrays.begin(), index);
  }
  [[nodiscard]] std::vector<std::string> variables(std::uint32_t thread) const {
    std::vector<std::string> texts;
    for (const Reading& reading : variablesOf(replay(), thread)) {
      texts.push_back(replay().trace().variables[reading.variable].name + "=" +
                      textOf(replay(), reading));
    }
    return texts;
  }

  report::Report report;
  std::unique_ptr<TracedBlock> traced;
};

TEST(Xray, ShowsAReductionsLanesCellsAndVariables) {
  const Scene scene("sum", {0, 1});
  EXPECT_TRUE(scene.report.passed());
  Replay& replay = scene.replay();
  EXPECT_EQ(scene.cell("partial", 0), "");
  scene.runTo("load");
  EXPECT_EQ(scene.cell("partial", 3), "67");
  replay.seek(static_cast<std::ptrdiff_t>(barrierFrom(replay, 1)));
  EXPECT_EQ(replay.lineAt(replay.step()), line("barrier"));
  EXPECT_EQ(replay.stateOf(63), LaneState::AtBarrier);

  scene.runTo("add", 2);
  EXPECT_EQ(replay.stateOf(15), LaneState::Active);
  EXPECT_EQ(replay.stateOf(16), LaneState::MaskedOff);
  EXPECT_EQ(replay.stateOf(32), LaneState::Elsewhere);
  EXPECT_EQ(scene.cell("partial", 1), std::to_string(65 + 97 + 81 + 113));
  EXPECT_THAT(scene.variables(5),
              ElementsAre("input=&input[0]", "sums=&sums[0]", "thread=5", "half=16"));
  const Tapes reads = tapesOf(replay, 0, Way::Read);
  ASSERT_EQ(reads.tapes.size(), 1);
  EXPECT_EQ(cellText(replay, reads.tapes[0].array, 1, 6, reads.tapes[0].requests[0]),
            std::to_string(65 + 97));

  // An `if` on one line is two steps: all threads test, and one writes.
  scene.runTo("result");
  EXPECT_EQ(replay.stateOf(63), LaneState::Active);
  replay.seek(static_cast<std::ptrdiff_t>(replay.step()) + 1);
  EXPECT_EQ(replay.lineAt(replay.step()), line("result"));
  EXPECT_EQ(replay.stateOf(1), LaneState::MaskedOff);

  replay.seek(1'000'000);
  EXPECT_EQ(replay.stateOf(0), LaneState::Finished);
  EXPECT_EQ(scene.cell("sums", 1), std::to_string(64 * (64 + 127) / 2));
  EXPECT_EQ(scene.costs("choose").branches, 12);
  EXPECT_EQ(scene.costs("choose").divergentBranches, 5);
  EXPECT_EQ(std::ranges::count(replay.trace().steps, true, &Trace::Step::passesBarrier), 6);
}

TEST(Xray, SplitsThatCostLittleAreCountedButNotBlamed) {
  const auto expectCheap = [](const Scene& scene, const std::vector<std::string>& comments) {
    for (const std::string& comment : comments) {
      EXPECT_GT(scene.costs(comment).divergentBranches, 0) << comment;
      EXPECT_EQ(scene.costs(comment).divergenceWaste, 0) << comment;
    }
  };
  expectCheap(Scene("splits", {0}, false), {"two values", "one lane", "one side", "guard"});
  expectCheap(Scene("splits", {1}, false), {"only a store"});
  expectCheap(Scene("sum", {}, false), {"choose", "result"});
}

TEST(Xray, TwoSidedAndLongSplitsAreBlamed) {
  EXPECT_GT(Scene("splits", {2}, false).costs("two sides").divergenceWaste, 0.15);
  const Scene scene("splits", {3}, false);
  EXPECT_GT(scene.costs("uneven loop").divergenceWaste, 0.15);
  EXPECT_GT(scene.costs("lone worker").divergenceWaste, 0.3);
}

TEST(Xray, WhatPrintfReadsIsNotALoad) {
  const Scene scene("talk", {}, false);
  EXPECT_EQ(scene.costs("own load").reads.requests, 1);
  EXPECT_EQ(scene.costs("print").reads.requests, 0);
  EXPECT_EQ(scene.replay().trace().requests.size(), 1);
}

TEST(Xray, AStepIsTheSameHoweverItIsReached) {
  const Scene scene("sum");
  const auto state = [&] {
    std::string all;
    for (std::uint32_t index = 0; index < 64; ++index) {
      all += scene.cell("partial", index) + scene.cell("sums", index) +
             join(scene.variables(index), ",") +
             std::to_string(static_cast<int>(scene.replay().stateOf(index))) + "\n";
    }
    return all;
  };
  std::vector<std::string> forward;
  for (std::size_t step = 0; step <= scene.replay().lastStep(); ++step) {
    scene.replay().seek(static_cast<std::ptrdiff_t>(step));
    forward.push_back(state());
  }
  EXPECT_GT(std::set(forward.begin(), forward.end()).size(), 20);
  std::mt19937 random(1);
  for (int jump = 0; jump < 100; ++jump) {
    scene.replay().seek(static_cast<std::ptrdiff_t>(random() % forward.size()));
    ASSERT_EQ(state(), forward[scene.replay().step()]) << scene.replay().step();
  }
}

TEST(Xray, CountsSectorsAndBanksAsTheCheckDoes) {
  const Scene dense("memory");
  EXPECT_EQ(dense.costs("stride").reads.sectors, 4);
  const Scene sparse("memory", {1});
  const report::Counts& counts = sparse.report.launches.at(1).counts.value();
  EXPECT_EQ(sparse.costs("stride").reads.sectors, counts.globalLoadSectors);
  EXPECT_EQ(sparse.costs("stride").writes.sectors, counts.globalStoreSectors);
  sparse.runTo("stride");
  const Trace::Request& load = sparse.replay().requestsAt(sparse.replay().step()).front();
  const std::vector<Sector> sectors = sectorsOf(sparse.replay(), load);
  ASSERT_EQ(sectors.size(), 32);
  EXPECT_EQ(sectors[31].offset, 31 * 32);
  EXPECT_EQ(sectors[31].used, 0xF);
  EXPECT_EQ(bytesUsedBy(sparse.replay(), load), 128);

  const Scene banks("memory", {2});
  EXPECT_EQ(banks.costs("conflict").worstConflict, 32);
  EXPECT_EQ(banks.costs("broadcast").worstConflict, 1);
  banks.runTo("conflict");
  const Trace::Request& store = banks.replay().requestsAt(banks.replay().step()).back();
  EXPECT_EQ(banksOf(banks.replay(), store)[0].size(), 32);
  EXPECT_EQ(subscriptOf(banks.replay().trace().arrays[store.array], 65), "[2][1]");
}

TEST(Xray, JoinsWhatTheOptimisedCodeStoresInOnePiece) {
  const Scene scene("wide");
  const report::Counts& counts = scene.report.launches.at(0).counts.value();
  const LineCosts::Global vector = scene.costs("vector").writes;
  const LineCosts::Global scalars = scene.costs("scalars").writes;
  EXPECT_EQ(vector.requests, 1);
  EXPECT_EQ(vector.requests + scalars.requests, counts.globalStoreRequests);
  EXPECT_EQ(vector.sectors + scalars.sectors, counts.globalStoreSectors);
  scene.runTo("vector");
  EXPECT_EQ(scene.cell("output", 4) + scene.cell("output", 7), "74");
  scene.replay().seek(0);
  EXPECT_EQ(scene.cell("output", 4), "");
}

TEST(Xray, NamesVariablesOfEveryKindInTheirScopes) {
  const Scene scene("names");
  scene.runTo("loop", 2);
  EXPECT_THAT(scene.variables(0), IsSupersetOf({"turn=2", "total=1.5"}));
  scene.runTo("multiply");
  EXPECT_THAT(scene.variables(0), ElementsAre("n=2", "below=1"));
  scene.runTo("multiply");
  EXPECT_THAT(scene.variables(0), ElementsAre("n=3", "below=2"));
  scene.runTo("finish");
  EXPECT_THAT(scene.variables(3),
              AllOf(IsSupersetOf({"given.whole=100", "given.part=0.25", "mine=&input[6]",
                                  "pair.whole=103", "pair.part=6", "total=3.5"}),
                    Not(Contains(HasSubstr("turn")))));
  scene.replay().seek(1'000'000);
  EXPECT_EQ(scene.cell("output", 2), "105");
  EXPECT_EQ(scene.cell("output", 3), "2");
}

TEST(Xray, FindsTheMomentOfEachMistake) {
  const Scene race("mistakes");
  const std::vector<report::Finding>& findings = race.report.findings;
  ASSERT_EQ(findings.size(), 3);
  // It is the third time round that has no barrier.
  race.runTo("publish", 3);
  const std::size_t published = race.replay().step();
  race.runTo("fetch");
  const Moment moment = momentOf(race.replay(), findings[0]).value();
  EXPECT_EQ(std::set({*moment.own.step, *moment.other->step}),
            std::set({published, race.replay().step()}));
  EXPECT_EQ(moment.own.thread.thread + moment.other->thread.thread, 63);
  EXPECT_NE(moment.own.act, moment.other->act);

  const report::Culprit& culprit = findings[1].culprit.value();
  EXPECT_EQ(culprit.thread, (report::ThreadId{1, 504}));
  const Scene overrun("mistakes", {culprit.launch, culprit.thread.block}, false);
  const Moment stray = momentOf(overrun.replay(), findings[1]).value();
  EXPECT_EQ(overrun.replay().lineAt(*stray.own.step), line("overrun"));
  EXPECT_EQ(stray.place->offset, 4096);

  const Scene blocks("mistakes", {2, 1}, false);
  const Moment across = momentOf(blocks.replay(), findings[2]).value();
  EXPECT_EQ(across.other->thread, (report::ThreadId{0, 0}));
  EXPECT_FALSE(across.other->step);
  EXPECT_EQ(across.place->offset, 0);
  const Scene first("mistakes", {2, 0}, false);
  EXPECT_EQ(momentOf(first.replay(), fromTheOtherSide(findings[2])).value().own.act,
            Trace::Act::Write);

  const Scene gap("gap");
  const Moment unwritten = momentOf(gap.replay(), gap.report.findings.at(0)).value();
  gap.runTo("gap");
  EXPECT_EQ(unwritten.own.step, gap.replay().step());
  EXPECT_EQ(unwritten.place.value().offset, 12);
}

TEST(Xray, SeesWhatALaterBlockWritesWhileItsOwnWaits) {
  const Scene scene("relay");
  EXPECT_EQ(scene.cell("flag", 0), "0");
  scene.replay().seek(1'000'000);
  EXPECT_EQ(scene.replay().trace().ending, Trace::Ending::Finished);
  EXPECT_EQ(scene.cell("flag", 0), "7");
}

TEST(Xray, StopsAtItsCapAndSaysSo) {
  const Scene scene("endless", {}, false);
  EXPECT_EQ(scene.replay().trace().ending, Trace::Ending::Full);
  EXPECT_NEAR(scene.replay().trace().bytes(), report::kMostTraceBytes, 1 << 16);
}

TEST(Xray, ListsEachInstructionUnderItsLine) {
  const Scene scene("sum");
  const Trace& trace = scene.replay().trace();
  const std::string sass =
      toolchain::usualBuilder(testing::product()).sass(trace.ptx, scene.report.device);
  const auto at = [](const Listing& listing, const std::string& comment) {
    std::string text;
    for (std::size_t index = 0; index < listing.lines.size(); ++index) {
      if (listing.origins[index] == line(comment)) text += listing.lines[index];
    }
    return text;
  };
  const Listing ptx = ptxListing(trace.ptx, trace.symbol, scene.traced->sources);
  EXPECT_THAT(at(ptx, "load"), AllOf(HasSubstr("ld.global"), Not(HasSubstr("bar.sync"))));
  EXPECT_THAT(at(ptx, "barrier"), HasSubstr("bar.sync"));
  EXPECT_EQ(at(ptx, "stride"), "");
  const Listing machine = sassListing(sass, trace.symbol, scene.traced->sources);
  EXPECT_THAT(at(machine, "barrier"), HasSubstr("BAR.SYNC"));
  EXPECT_EQ(at(machine, "stride"), "");
}

TEST(Xray, RefusesOrSurvivesADamagedTrace) {
  const std::string whole = encodeTrace(Scene("names").replay().trace());
  ASSERT_TRUE(report::decodeTrace(whole));
  std::mt19937 random(2);
  int refused = 0;
  for (int round = 0; round < 400; ++round) {
    EXPECT_FALSE(report::decodeTrace(whole.substr(0, random() % whole.size())));
    std::string damaged = whole;
    damaged[whole.size() - 1 - random() % 3000] = static_cast<char>(random());
    std::optional<Trace> trace = report::decodeTrace(damaged);
    refused += trace ? 0 : 1;
    if (!trace) continue;
    Replay replay(std::move(*trace), {});
    replay.seek(1'000'000);
    marginsOf(replay);
    variablesOf(replay, 0);
  }
  EXPECT_GT(refused, 0);
}

TEST(Xray, FollowsAShuffleAndAVoteFromLaneToLane) {
  const Scene scene("trade");
  scene.runTo("shuffle");
  const Trace::Exchange* shuffle = exchangeOf(scene.replay(), 0);
  ASSERT_NE(shuffle, nullptr);
  EXPECT_EQ(shuffle->from[3], 7);
  EXPECT_EQ(shuffle->from[30], 30);
  const ShuffledValue value = valueShuffledIn(scene.replay(), *shuffle);
  EXPECT_EQ(value.name, "value");
  EXPECT_EQ(value.textOf(shuffle->received[3], 3), "7");

  scene.runTo("vote");
  const Trace::Exchange* vote = exchangeOf(scene.replay(), 0);
  ASSERT_NE(vote, nullptr);
  EXPECT_EQ(vote->kind, Trace::Exchange::Kind::Ballot);
  EXPECT_EQ(vote->given[23], 0U);  // 23 + 27
  EXPECT_EQ(vote->received[0], 0xFF000000);
}

TEST(Xray, ShowsWhichLaneHoldsEachElementOfAProduct) {
  const Scene scene("tiles");
  EXPECT_FALSE(productOf(scene.replay(), 0));
  ASSERT_EQ(scene.replay().trace().products.size(), 1);
  scene.replay().seek(scene.replay().trace().products.front().step);
  const auto [a, b, c, d] = productOf(scene.replay(), 0).value();
  EXPECT_EQ(a.rows, 16);
  EXPECT_EQ(a.at(9, 3).lane, 5);
  EXPECT_EQ(a.at(9, 3).index, 3);
  EXPECT_EQ(b.at(3, 7).lane, 29);
  EXPECT_EQ(b.at(3, 7).value, 2);
  EXPECT_EQ(c.at(1, 2).value, 5);
  EXPECT_EQ(d.at(1, 2).value, 8 * 2 + 5);
  EXPECT_THAT(scene.variables(5), Contains(HasSubstr("held.x[0]=")));
}

TEST(Xray, ReadsASharedArraysShapeFromItsDeclaration) {
  const std::string source =
      "#define PAD 1\nconstexpr int kTile = 2 * (8 + 8), kLoop = kLoop;\n"
      "__shared__ float row[64], tile[kTile][kTile + PAD], odd[kLoop][2];";
  EXPECT_EQ(declaredColumns(source, "tile", 1056), 33U);
  EXPECT_EQ(declaredColumns(source, "tile", 1024), 0U);
  EXPECT_EQ(declaredColumns(source, "row", 64), 0U);
  EXPECT_EQ(declaredColumns(source, "odd", 4), 0U);
}

TEST(Xray, KnowsTheWidthOfAMatrixFromItsTypeOrItsSubscripts) {
  const Scene scene("flip", {0, 1});
  std::map<std::string, Matrix> matrices;
  for (const Matrix& matrix : scene.traced->matrices) {
    matrices[scene.replay().trace().arrays[matrix.array].name] = matrix;
  }
  const auto shapeOf = [&](const std::string& name) {
    const Matrix& matrix = matrices.at(name);
    return std::vector{matrix.width, matrix.rows.first, matrix.rows.end, matrix.columns.first,
                       matrix.columns.end};
  };
  EXPECT_THAT(shapeOf("tile"), ElementsAre(9, 0, 4, 0, 9));
  EXPECT_THAT(shapeOf("input"), ElementsAre(16, 4, 8, 0, 8));
  EXPECT_THAT(shapeOf("output"), ElementsAre(8, 0, 8, 4, 8));
  scene.runTo("flip");
  EXPECT_EQ(cellsTouched(scene.replay(), matrices.at("output").array).size(), 32U);
  EXPECT_TRUE(Scene("memory", {1, 0}).traced->matrices.empty());  // a stride is no width
}

TEST(Xray, KnowsTheWidthOfAMatrixThatAFunctionReads) {
  const Scene scene("corner", {0, 0});
  ASSERT_EQ(scene.traced->matrices.size(), 1U);
  const Matrix& matrix = scene.traced->matrices.front();
  EXPECT_EQ(scene.replay().trace().arrays[matrix.array].name, "input");
  EXPECT_EQ(matrix.width, 20);
}

}  // namespace
}  // namespace warpbook::xray
