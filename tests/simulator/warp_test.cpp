// Threads together: divergence, barriers, exchanges within a warp, and what observers are told.
#include <gtest/gtest.h>

#include <numeric>

#include "simulator/bench.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {
namespace {

using Word = std::uint32_t;

Words laneResultsOf(const std::string& statements, Word threads) {
  return Bench().wordsAfter(statements + " st.global.u32 [%own], %r0;", threads,
                            ".shared .u32 cells[128];");
}

TEST(Divergence, LanesMeetAgainAfterASideThatWasMovedToTheEnd) {
  const std::string statements = R"(
      setp.lt.u32 %p0, %thread, 5;
      @%p0 bra rare;
      mov.u32 %r1, 0;
    joined:
      activemask.b32 %r0;
      add.u32 %r0, %r0, %r1;
      bra end;
    rare:
      activemask.b32 %r1;
      bra joined;
    end:)";
  EXPECT_EQ(laneResultsOf(statements, 20),
            wordsOf(20, [](Word lane) { return 0xFFFFF + (lane < 5 ? 31 : 0); }));
}

TEST(Divergence, LanesThatLeaveALoopEarlyWaitForTheRest) {
  const std::string statements = R"(
      mov.u32 %r1, 0;
      bra again;
    left:
      activemask.b32 %r0;
      add.u32 %r0, %r0, %r1;
      bra end;
    again:
      setp.eq.u32 %p0, %r1, %thread;
      @%p0 bra left;
      add.u32 %r1, %r1, 1;
      bra again;
    end:)";
  EXPECT_EQ(laneResultsOf(statements, 32), wordsOf(32, [](Word lane) { return lane - 1; }));
}

TEST(Divergence, ASpinLockWithinAWarpEnds) {
  const std::string statements = R"(
      st.shared.v2.u32 [cells], {0, 0};
      bar.sync 0;
    spin:
      atom.shared.cas.b32 %r1, [cells], 0, 1;
      setp.ne.u32 %p0, %r1, 0;
      @%p0 bra spin;
      ld.shared.u32 %r0, [cells+4];
      add.u32 %r0, %r0, 1;
      st.shared.u32 [cells+4], %r0;
      atom.shared.exch.b32 %r1, [cells], 0;
      bar.sync 0;
      ld.shared.u32 %r0, [cells+4];)";
  EXPECT_EQ(laneResultsOf(statements, 70), Words(70, 70));
}

TEST(Barrier, ShowsEveryWarpWhatTheOthersWroteAndIgnoresThreadsThatLeft) {
  const std::string statements = R"(
      setp.ge.u32 %p0, %thread, 90;
      @%p0 ret;
      mov.u32 %r1, cells;
      mad.lo.u32 %r2, %thread, 4, %r1;
      st.shared.u32 [%r2], %thread;
      bar.sync 0;
      mad.lo.s32 %r2, %thread, -4, %r1;
      ld.shared.u32 %r0, [%r2+356];)";
  EXPECT_EQ(laneResultsOf(statements, 128),
            wordsOf(128, [](Word thread) { return thread < 90 ? 89 - thread : 0; }));
}

TEST(Barrier, CountsVotesOverTheBlock) {
  const std::string vote = "setp.lt.u32 %p0, %thread, 40;";
  const std::string asNumber = "selp.u32 %r0, 1, 0, %p1;";
  EXPECT_EQ(laneResultsOf(vote + "bar.red.popc.u32 %r0, 0, !%p0;", 100), Words(100, 60));
  EXPECT_EQ(laneResultsOf(vote + "bar.red.and.pred %p1, 0, %p0;" + asNumber, 100), Words(100, 0));
  EXPECT_EQ(laneResultsOf(vote + "bar.red.or.pred %p1, 0, %p0;" + asNumber, 100), Words(100, 1));
}

TEST(Barrier, ADeadlockIsAFault) {
  const std::string split = "setp.lt.u32 %p0, %thread, 16;";
  EXPECT_EQ(Bench().faultAfter(split + "@%p0 bar.sync 0; @!%p0 bar.sync 1;", 32).kind,
            FaultKind::StuckAtBarrier);
  const Fault fault = Bench().faultAfter(split + "@%p0 bar.warp.sync -1; bar.sync 0;", 32);
  EXPECT_EQ(fault.kind, FaultKind::StuckInWarp);
  EXPECT_EQ(fault.message.arguments.back(), "16");
}

TEST(Collectives, SyncWarpJoinsTwoSidesOfABranch) {
  const std::string statements = R"(
      setp.eq.u32 %p0, %thread, 3;
      @%p0 bra other;
      st.shared.u32 [cells], 11;
      bar.warp.sync -1;
      ld.shared.u32 %r0, [cells+4];
      bra end;
    other:
      st.shared.u32 [cells+4], 22;
      bar.warp.sync -1;
      ld.shared.u32 %r0, [cells];
    end:)";
  EXPECT_EQ(laneResultsOf(statements, 32),
            wordsOf(32, [](Word lane) { return lane == 3 ? 11 : 22; }));
}

TEST(Collectives, Shuffles) {
  EXPECT_EQ(laneResultsOf("shfl.sync.down.b32 %r0, %thread, 3, 31, -1;", 32),
            wordsOf(32, [](Word lane) { return lane < 29 ? lane + 3 : lane; }));
  EXPECT_EQ(laneResultsOf("shfl.sync.up.b32 %r0, %thread, 2, 0x1800, -1;", 32),
            wordsOf(32, [](Word lane) { return lane % 8 >= 2 ? lane - 2 : lane; }));
  EXPECT_EQ(laneResultsOf("shfl.sync.bfly.b32 %r0, %thread, 5, 31, -1;", 64),
            wordsOf(64, [](Word thread) { return thread ^ 5; }));
  EXPECT_EQ(laneResultsOf("shfl.sync.idx.b32 %r0, %thread, 1, 0x101F, -1;", 32),
            wordsOf(32, [](Word lane) { return lane / 16 * 16 + 1; }));
  EXPECT_EQ(
      laneResultsOf("shfl.sync.down.b32 %r1|%p0, 0, 30, 31, -1; selp.u32 %r0, 1, 0, %p0;", 32),
      wordsOf(32, [](Word lane) { return lane < 2; }));
}

TEST(Collectives, VotesMatchesAndReductions) {
  const std::string odd = "and.b32 %r1, %thread, 1; setp.eq.u32 %p0, %r1, 1;";
  const std::string asNumber = "selp.u32 %r0, 1, 0, %p1;";
  EXPECT_EQ(laneResultsOf(odd + "vote.sync.ballot.b32 %r0, %p0, -1;", 8), Words(8, 0xAA));
  EXPECT_EQ(laneResultsOf(odd + "vote.sync.any.pred %p1, %p0, -1;" + asNumber, 8), Words(8, 1));
  EXPECT_EQ(laneResultsOf(odd + "vote.sync.all.pred %p1, %p0, -1;" + asNumber, 8), Words(8, 0));
  EXPECT_EQ(laneResultsOf(odd + "match.any.sync.b32 %r0, %r1, -1;", 4), (Words{5, 10, 5, 10}));
  EXPECT_EQ(laneResultsOf("redux.sync.add.u32 %r0, %thread, -1;", 32), Words(32, 496));
  EXPECT_EQ(laneResultsOf("sub.s32 %r1, %thread, 2; redux.sync.min.s32 %r0, %r1, -1;", 8),
            Words(8, -2));
}

TEST(Warp, ASwitchTableSendsEachLaneItsOwnWay) {
  const std::string statements = R"(
      rem.u32 %r1, %thread, 3;
    cases: .branchtargets zero, one, two;
      brx.idx %r1, cases;
    two: mov.u32 %r0, 20; bra end;
    zero: mov.u32 %r0, 5; bra end;
    one: mov.u32 %r0, 10;
    end: activemask.b32 %r2; add.u32 %r0, %r0, %r2;)";
  EXPECT_EQ(laneResultsOf(statements, 4), (Words{20, 25, 35, 20}));
}

TEST(Blocks, SpreadOverCoresGiveTheSameResultsTimeAndFirstFault) {
  Bench bench;
  const std::string statements = R"(
      mov.u32 %r1, %ctaid.x; mov.u32 %r2, 0;
    again: add.u32 %r2, %r2, 1; setp.lt.u32 %p0, %r2, %r1; @%p0 bra again;
      mad.wide.u32 %rd1, %r1, 4, %out; st.global.u32 [%rd1], %r2;)";
  const std::uint64_t out = bench.upload(Words(1500));
  Launch launch = bench.prepare(kernelOf(statements), "test", {out});
  launch.grid = {1500, 1, 1};
  const Nanoseconds spread = run(launch).duration;
  EXPECT_EQ(bench.download<Word>(out),
            wordsOf(1500, [](Word block) { return std::max(block, 1U); }));
  launch.grid = {3000, 1, 1};
  EXPECT_EQ(run(launch).fault.value().message.arguments.at(1), "1500");

  Observer keepsThemInOrder;
  launch.grid = {1500, 1, 1};
  launch.observers = {&keepsThemInOrder};
  EXPECT_EQ(run(launch).duration, spread);
}

class Recorder : public Observer {
 public:
  void blockStarted(const Block& block) override {
    everyPlace.resize(block.launch.kernel.code.size());
    std::iota(everyPlace.begin(), everyPlace.end(), 0);
    for (const Warp& warp : block.warps) {
      warp.watched = everyPlace.data();
    }
  }
  void barrierReleased(const Block& /*block*/, std::uint32_t /*warps*/) override { ++barriers; }
  void executing(const Warp& /*warp*/, const Instruction& instruction, LaneMask active,
                 LaneMask enabled) override {
    if (instruction.flow == Flow::Branch && enabled != 0 && enabled != active) ++divergentBranches;
  }
  void accessing(const Warp& /*warp*/, const Instruction& /*instruction*/,
                 const Access& access) override {
    if (access.direction == Direction::Store) stores.push_back(access);
  }

  int barriers = 0;
  int divergentBranches = 0;
  std::vector<std::uint32_t> everyPlace;
  std::vector<Access> stores;
};

TEST(Observers, AreFedOneEventForEachWarp) {
  Bench bench;
  const std::uint64_t out = bench.upload(Words(64));
  const std::string statements = R"(
      setp.ge.u32 %p0, %thread, 40;
      @%p0 bra end;
      st.u32 [%own], 1;
    end:
      bar.sync 0;)";
  Recorder recorder;
  Launch launch = bench.prepare(kernelOf(statements), "test", {out});
  launch.block = {64, 1, 1};
  launch.observers = {&recorder};
  ASSERT_FALSE(run(launch).fault);

  EXPECT_EQ(recorder.barriers, 1);
  EXPECT_EQ(recorder.divergentBranches, 1);
  ASSERT_EQ(recorder.stores.size(), 2);
  EXPECT_EQ(recorder.stores[1].space, Space::Global);
  EXPECT_EQ(recorder.stores[1].lanes, 0xFF);
  EXPECT_EQ(recorder.stores[1].addresses[7], out + 39 * sizeof(Word));
}

}  // namespace
}  // namespace warpbook::simulator
