// Loads, stores and atomics in every state space, and the faults that they can meet.
#include <gtest/gtest.h>

#include "simulator/bench.hpp"

namespace warpbook::simulator {
namespace {

using Arguments = std::vector<std::string>;

constexpr const char* kVariables = R"(
    .shared .align 16 .u32 cells[8];
    .const .u32 primes[4] = {2, 3, 5, 7};
    .global .u32 counter;)";

Words resultOf(const std::string& statements, std::uint32_t threads) {
  return Bench().wordsAfter(statements + " st.global.u32 [%own], %r0;", threads, kVariables);
}

TEST(Memory, NarrowValuesAndVectors) {
  const std::string stored = "st.shared.v4.u32 [cells], {0x8180, 2, 3, 4};";
  EXPECT_EQ(resultOf(stored + "ld.shared.s8 %r0, [cells+1];", 1), Words{0xFFFFFF81});
  EXPECT_EQ(resultOf(stored + "ld.shared.u16 %r0, [cells];", 1), Words{0x8180});
  EXPECT_EQ(resultOf(stored + "ld.shared.v2.u32 {%r1, %r0}, [cells+8];", 1), Words{4});
  EXPECT_EQ(resultOf(stored + "st.shared.u8 [cells+5], 1; ld.shared.u32 %r0, [cells+4];", 1),
            Words{258});
}

TEST(Memory, LoadsFromOneAddressRegisterFollowItsChanges) {
  const std::string statements = R"(
      and.b32 %r1, %thread, 7;
      mov.u32 %r2, cells;
      mad.lo.u32 %r3, %r1, 4, %r2;
      st.shared.u32 [%r3], %r1;
      bar.sync 0;
      ld.shared.u32 %r0, [%r2+4];
      ld.shared.u32 %r1, [%r2+28];
      mad.lo.u32 %r0, %r0, 10, %r1;
      mov.u32 %r2, %r3;
      ld.shared.u32 %r1, [%r2];
      mad.lo.u32 %r0, %r0, 10, %r1;)";
  // With no time model, as most blocks run.
  Bench bench;
  const std::uint64_t words = bench.upload(Words(32));
  const auto runWith = [&](const std::string& last) {
    Launch launch = bench.prepare(kernelOf(statements + last, kVariables), "test", {words});
    launch.block = {32, 1, 1};
    return run(launch);
  };
  EXPECT_FALSE(runWith("st.global.u32 [%own], %r0;").fault);
  EXPECT_EQ(bench.download<std::uint32_t>(words),
            wordsOf(32, [](std::uint32_t thread) { return 170 + thread % 8; }));
  EXPECT_EQ(runWith("ld.shared.u32 %r1, [%r2+4];").fault.value().kind, FaultKind::OutOfBounds);
  EXPECT_EQ(runWith("mov.u32 %r2, cells; ld.shared.u32 %r1, [%r2+2];").fault.value().kind,
            FaultKind::Misaligned);
}

TEST(Memory, ConstantsAndVariablesStartWithTheirValues) {
  const std::string lookUp = "mov.u64 %rd1, primes; mad.wide.u32 %rd1, %thread, 4, %rd1;";
  EXPECT_EQ(resultOf(lookUp + "ld.const.u32 %r0, [%rd1];", 4), (Words{2, 3, 5, 7}));
  EXPECT_EQ(resultOf("atom.global.add.u32 %r0, [counter], 2;", 3), (Words{0, 2, 4}));
}

TEST(Memory, OneGenericAccessCanReachSeveralSpaces) {
  const std::string statements = R"(
      .local .u32 own;
      st.local.u32 [own], %thread;
      st.shared.u32 [cells], 99;
      cvta.local.u64 %rd1, own;
      cvta.shared.u64 %rd2, cells;
      setp.eq.u32 %p0, %thread, 1;
      selp.u64 %rd3, %rd2, %rd1, %p0;
      ld.u32 %r0, [%rd3];)";
  EXPECT_EQ(resultOf(statements, 4), (Words{0, 99, 2, 3}));
}

TEST(Memory, FreshMemoryIsNotZero) {
  EXPECT_EQ(resultOf("ld.shared.u32 %r0, [cells];", 1), Words{0xCDCDCDCD});
  Bench bench;
  EXPECT_EQ(bench.download<std::uint32_t>(bench.memory.allocate(4)->start), Words{0xCDCDCDCD});
}

TEST(Memory, AtomicsApplyEveryThreadsUpdate) {
  const auto total = [](const std::string& start, const std::string& update) {
    return resultOf("st.shared.u32 [cells], " + start + "; bar.sync 0;" + update +
                        "; bar.sync 0; ld.shared.u32 %r0, [cells];",
                    100)[0];
  };
  EXPECT_EQ(total("0", "red.shared.add.u32 [cells], %thread"), 4950);
  EXPECT_EQ(total("0", "red.shared.add.f32 [cells], 0.5"), 0x42480000);
  EXPECT_EQ(total("-1", "red.shared.max.s32 [cells], %thread"), 99);
  EXPECT_EQ(total("-1", "red.shared.min.u32 [cells], %thread"), 0);
  EXPECT_EQ(total("0", "red.shared.or.b32 [cells], %thread"), 127);
  EXPECT_EQ(total("0", "red.shared.inc.u32 [cells], 6"), 2);
  EXPECT_EQ(total("0", "red.shared.dec.u32 [cells], 6"), 5);
}

TEST(Faults, OutOfBoundsNamesThreadArrayIndexAndSize) {
  const Fault global = Bench().faultAfter("st.global.u32 [%own+4], 1;", 64);
  EXPECT_EQ(global.kind, FaultKind::OutOfBounds);
  EXPECT_EQ(global.message.key, "simulator.global_out_of_bounds_write");
  EXPECT_EQ(global.message.arguments,
            (Arguments{"63", "0", "0x100000000000", "64", "64", "4", "256"}));

  const Fault before = Bench().faultAfter("ld.global.u32 %r0, [%own+-4];", 32);
  EXPECT_EQ(before.message.key, "simulator.before_start_read");
  EXPECT_EQ(before.message.arguments.at(3), "-1");

  const Fault shared = Bench().faultAfter(
      "mov.u32 %r1, cells; mad.lo.u32 %r1, %thread, 4, %r1; ld.shared.u32 %r0, [%r1];", 32,
      kVariables);
  EXPECT_EQ(shared.message.key, "simulator.shared_out_of_bounds_read");
  EXPECT_EQ(shared.message.arguments, (Arguments{"8", "0", "cells", "8", "8", "4", "32"}));
}

TEST(Faults, EverySpaceIsChecked) {
  for (const char* statement :
       {".local .u32 own[2]; st.local.u32 [own+8], 1;", "ld.param.u32 %r0, [argument+8];",
        "ld.const.u32 %r0, [primes+16];", "cvta.shared.u64 %rd1, cells; ld.u32 %r0, [%rd1+-4];",
        "atom.global.add.u32 %r0, [counter+4], 1;", "ld.global.v2.u32 {%r0, %r1}, [%out];"}) {
    EXPECT_EQ(Bench().faultAfter(statement, 1, kVariables).kind, FaultKind::OutOfBounds)
        << statement;
  }
}

TEST(Faults, IdleLanesMayHoldAnyAddress) {
  const std::string statements = R"(
      setp.eq.u32 %p0, %thread, 1;
      selp.u64 %rd1, %own, 1, %p0;
      @%p0 st.global.u32 [%rd1], 5;
      mov.u32 %r0, 6;
      @%p0 ld.global.u32 %r0, [%rd1];)";
  EXPECT_EQ(resultOf(statements, 3), (Words{6, 5, 6}));
}

TEST(Faults, MisalignedNullAndFreedPointers) {
  EXPECT_EQ(Bench().faultAfter("ld.global.u32 %r0, [%out+2];", 4).kind, FaultKind::Misaligned);
  EXPECT_EQ(Bench().faultAfter("ld.global.v4.u32 {%r0, %r1, %r2, %r3}, [%out+4];", 8).kind,
            FaultKind::Misaligned);
  EXPECT_EQ(Bench().faultAfter("st.global.u32 [0], 1;", 1).kind, FaultKind::InvalidPointer);

  Bench bench;
  const std::uint64_t freed = bench.upload(Words(4));
  bench.memory.release(freed);
  bench.upload(Words(4));
  const Outcome outcome = run(bench.prepare(kernelOf("st.global.u32 [%out], 1;"), "test", {freed}));
  EXPECT_EQ(outcome.fault.value().kind, FaultKind::UseAfterFree);
}

TEST(DeviceMemory, KeepsToItsCapAndOutlastsItsAddressRange) {
  DeviceMemory memory(100);
  const Region kept = *memory.allocate(60);
  EXPECT_FALSE(memory.allocate(41));
  for (int round = 0; round < 200'000; ++round) {
    const std::uint64_t start = memory.allocate(40).value().start;
    ASSERT_NE(start, kept.start);
    memory.release(start);
  }
  EXPECT_EQ(memory.find(kept.start, 60), kept.data);
  EXPECT_EQ(memory.available(), 40);
}

// More than there are mappings for, or addresses with full margins.
TEST(DeviceMemory, HoldsVeryManySmallAllocations) {
  DeviceMemory memory(1 << 30);
  memory.trackWrites();
  std::vector<Region> regions;
  for (int index = 0; index < 200'000; ++index) {
    const bool shared = index % 2 == 0;
    regions.push_back((shared ? memory.allocateHostVisible(12, "") : memory.allocate(12)).value());
    ASSERT_EQ(regions.back().start % 256, 0);
    if (shared) *reinterpret_cast<int*>(regions.back().start) = index;
  }
  for (std::size_t index = 0; index < regions.size(); index += 2) {
    ASSERT_EQ(*reinterpret_cast<const int*>(regions[index].data), index);
  }
  for (const Region& region : regions) {
    ASSERT_EQ(memory.near(region.start - 200).start, region.start);
    ASSERT_EQ(memory.near(region.start + 200).start, region.start);
    ASSERT_EQ(memory.find(region.start, 13), nullptr);
    memory.release(region.start);
  }
  EXPECT_EQ(memory.releasedNear(regions.back().start)->region.start, regions.back().start);
  EXPECT_EQ(memory.available(), 1 << 30);
}

}  // namespace
}  // namespace warpbook::simulator
