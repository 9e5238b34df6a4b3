// The simulator as a library, through its one header.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <future>

#include "simulator/core/simulator.hpp"

namespace warpbook::simulator {
namespace {

using Words = std::vector<std::uint32_t>;
using testing::ElementsAre;
using testing::IsEmpty;

// Each thread adds `step` to its own word, on line 7 of add.cu.
constexpr std::string_view kAdd = R"(.version 8.0
  .target sm_90
  .address_size 64
  .visible .global .align 4 .u32 step = 1;
  .visible .entry add(.param .u64 words) {
    .reg .b32 %r<3>;
    .reg .b64 %rd<2>;
    .loc 1 7 1
    ld.param.u64 %rd0, [words];
    mov.u32 %r0, %tid.x;
    mad.wide.u32 %rd1, %r0, 4, %rd0;
    ld.global.u32 %r1, [%rd1];
    ld.global.u32 %r2, [step];
    add.u32 %r1, %r1, %r2;
    st.global.u32 [%rd1], %r1;
    ret;
  }
  .file 1 "add.cu"
)";

Profile h100() { return readProfile(SIMULATOR_SOURCE "/assets/profiles/h100.json"); }

// A simulator that has kAdd loaded, and four words of zeros for it.
struct Adder {
  explicit Adder(Profile profile = h100()) : simulator(std::move(profile), {.checks = true}) {
    std::memset(words.data, 0, words.bytes);
    simulator.memory().markWritten(words.start, words.bytes);
  }

  [[nodiscard]] LaunchSettings threads(std::uint32_t count) const {
    const std::span bytes = std::as_bytes(std::span(&words.start, 1));
    return {.block = {count, 1, 1}, .parameters = {bytes.begin(), bytes.end()}};
  }

  [[nodiscard]] Words result() const {
    Words values(words.bytes / sizeof(std::uint32_t));
    std::memcpy(values.data(), words.data, words.bytes);
    return values;
  }

  Simulator simulator;
  LoadedPtx code = simulator.load({kAdd});
  Region words = simulator.memory().allocate(4 * sizeof(std::uint32_t), "words").value();
};

TEST(Library, RunsAKernelAndSaysHowLongItTook) {
  Adder adder;
  const KernelInfo& kernel = adder.code.kernels().at(0);
  EXPECT_EQ(kernel.name, "add");
  EXPECT_EQ(kernel.parameterBytes, 8);
  const Outcome outcome = adder.code.run("add", adder.threads(3));
  EXPECT_FALSE(outcome.fault);
  EXPECT_GT(outcome.duration, 0);
  EXPECT_THAT(adder.result(), ElementsAre(1, 1, 1, 0));
}

// Slow enough to be remembered. It adds 100,000 times `step` to the first word, into the second.
constexpr std::string_view kSlow = R"(.version 8.0
  .target sm_90
  .address_size 64
  .visible .global .align 4 .u32 step = 1;
  .visible .entry slow(.param .u64 words) {
    .reg .b32 %r<3>;
    .reg .b64 %rd;
    .reg .pred %p;
    ld.param.u64 %rd, [words];
    ld.global.u32 %r0, [%rd];
    mov.u32 %r1, 0;
  again:
    ld.global.u32 %r2, [step];
    add.u32 %r0, %r0, %r2;
    add.u32 %r1, %r1, 1;
    setp.lt.u32 %p, %r1, 100000;
    @%p bra again;
    st.global.u32 [%rd+4], %r0;
    ret;
  }
)";

TEST(Library, ARepeatedLaunchIsRecalledOnlyForTheSameMemory) {
  Adder adder;
  LoadedPtx code = adder.simulator.load({kSlow});
  const auto launchOn = [&](std::uint32_t first) {
    const Words words{first, 0, 0, 0};
    std::memcpy(adder.words.data, words.data(), adder.words.bytes);
    return code.check("slow", adder.threads(1));
  };
  launchOn(5);
  const CheckedRun run = launchOn(5);
  EXPECT_EQ(code.recalledLaunches(), 0);
  const CheckedRun recalled = launchOn(5);
  EXPECT_EQ(code.recalledLaunches(), 1);
  EXPECT_THAT(adder.result(), ElementsAre(5, 100'005, 0, 0));
  EXPECT_EQ(recalled.outcome.duration, run.outcome.duration);
  EXPECT_EQ(recalled.counts.globalLoadRequests, 100'001);

  launchOn(6);
  EXPECT_THAT(adder.result(), ElementsAre(6, 100'006, 0, 0));
  *code.variable("step")->data = std::byte{2};
  launchOn(6);
  EXPECT_THAT(adder.result(), ElementsAre(6, 200'006, 0, 0));
  adder.simulator.memory().markUnwritten(adder.words.start);
  EXPECT_EQ(launchOn(6).findings.size(), 1);
  EXPECT_EQ(code.recalledLaunches(), 1);
}

TEST(Library, ALargeAllocationTakesMemoryOnlyWhereItIsUsed) {
  const auto residentBytes = [] {
    std::int64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * getpagesize();
  };
  Adder adder;
  const std::int64_t before = residentBytes();
  adder.words = adder.simulator.memory().reserve(1 << 30, "words").value();
  EXPECT_EQ(adder.code.check("add", adder.threads(4)).findings.size(), 1);
  EXPECT_GT(before, 0);
  EXPECT_LT(residentBytes() - before, 64 << 20);
}

TEST(Library, ACheckGivesCountsAndFindings) {
  Adder adder;
  const CheckedRun right = adder.code.check("add", adder.threads(4));
  EXPECT_THAT(right.findings, IsEmpty());
  EXPECT_EQ(right.counts.globalLoadRequests, 2);
  EXPECT_EQ(right.counts.globalStoreSectors, 1);
  EXPECT_THAT(adder.result(), ElementsAre(1, 1, 1, 1));

  const report::Finding finding = adder.code.check("add", adder.threads(6)).findings.at(0);
  EXPECT_EQ(finding.kind, FindingKind::OutOfBounds);
  EXPECT_EQ(finding.where, (report::SourceLine{"add.cu", 7}));
  EXPECT_EQ(finding.count, 2);
}

TEST(Library, FindingsComeFromTheDebugPtx) {
  Adder adder;
  EXPECT_FALSE(adder.code.hasDebugForm("add"));
  std::string debug(kAdd);
  debug.insert(debug.find("ret;"), "ld.global.u32 %r1, [%rd1+4];\n");
  adder.code.setDebugPtx({debug});
  EXPECT_TRUE(adder.code.hasDebugForm("add"));
  EXPECT_FALSE(adder.code.run("add", adder.threads(4)).fault);
  EXPECT_EQ(adder.code.check("add", adder.threads(4)).findings.at(0).kind,
            FindingKind::OutOfBounds);
}

TEST(Library, ATraceHasTheStoresAndLeavesMemoryAsItWas) {
  Adder adder;
  const report::Trace trace = adder.code.trace("add", adder.threads(4), 0);
  EXPECT_EQ(trace.ending, report::Trace::Ending::Finished);
  ASSERT_EQ(trace.requests.size(), 3);
  EXPECT_EQ(trace.requests.back().act, report::Trace::Act::Write);
  EXPECT_EQ(trace.arrays.at(trace.requests.back().array).name, "words");
  EXPECT_THAT(adder.result(), ElementsAre(0, 0, 0, 0));
}

TEST(Library, RefusesWhatCannotBeLoadedOrLaunched) {
  Adder adder;
  EXPECT_THROW(adder.simulator.load({}), NotPtx);
  EXPECT_THROW(adder.simulator.load({"int main() {}"}), NotPtx);
  EXPECT_THROW(adder.simulator.load({kAdd.substr(0, kAdd.find("ret;"))}), InvalidPtx);
  EXPECT_THROW(Simulator(h100(), {.newestPtxVersion = 78}).load({kAdd}), PtxTooNew);
  EXPECT_THROW(adder.code.run("subtract", adder.threads(1)), std::invalid_argument);
  EXPECT_THROW(adder.code.run("add", {}), std::invalid_argument);
  EXPECT_THROW(adder.code.run("add", adder.threads(0)), std::invalid_argument);
  EXPECT_THROW(adder.code.run("add", adder.threads(1025)), std::invalid_argument);
}

TEST(TwoSimulators, HaveTheirOwnMemoryVariablesAndClocks) {
  Profile halfSpeed = h100();
  halfSpeed.numbers["cudaDevAttrClockRate"] /= 2;
  Adder first;
  Adder second(halfSpeed);
  ASSERT_EQ(first.words.start, second.words.start);
  *second.code.variable("step")->data = std::byte{5};

  const Nanoseconds quick = first.code.run("add", first.threads(4)).duration;
  const Nanoseconds slow = second.code.run("add", second.threads(2)).duration;
  EXPECT_THAT(first.result(), ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(second.result(), ElementsAre(5, 5, 0, 0));
  EXPECT_EQ(slow / 2, quick);

  first.simulator.memory().release(first.words.start);
  EXPECT_EQ(first.code.check("add", first.threads(4)).findings.at(0).kind,
            FindingKind::UseAfterFree);
  EXPECT_THAT(second.code.check("add", second.threads(4)).findings, IsEmpty());
}

// Such memory has real addresses, of which a process has only one set. With this many allocations
// the last ones are packed.
TEST(TwoSimulators, BothHaveMemoryThatTheHostReaches) {
  Simulator first(h100());
  Simulator second(h100());
  std::vector<Region> regions;
  for (Simulator* simulator : {&first, &second}) {
    for (int count = 0; count < 4100; ++count) {
      regions.push_back(simulator->memory().allocateHostVisible(8, "managed").value());
      *reinterpret_cast<std::uint64_t*>(regions.back().start) = regions.size();
    }
    EXPECT_TRUE(DeviceMemory::isPacked(regions.back().start));
  }
  for (std::size_t index = 0; index < regions.size(); ++index) {
    ASSERT_EQ(*reinterpret_cast<const std::uint64_t*>(regions[index].data), index + 1);
  }
}

TEST(TwoSimulators, RunOnTwoThreadsAtOnce) {
  const auto addOften = [](std::uint32_t threads) {
    Adder adder;
    for (int launch = 0; launch < 500; ++launch) {
      EXPECT_THAT(adder.code.check("add", adder.threads(threads)).findings, IsEmpty());
    }
    return adder.result();
  };
  std::future<Words> other = std::async(std::launch::async, addOften, 1);
  EXPECT_THAT(addOften(3), ElementsAre(500, 500, 500, 0));
  EXPECT_THAT(other.get(), ElementsAre(500, 0, 0, 0));
}

}  // namespace
}  // namespace warpbook::simulator
