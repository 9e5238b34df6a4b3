// Reading PTX and fat binaries, whole or damaged.
#include "simulator/ptx/parser.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "simulator/api/fat_binary/fat_binary.hpp"
#include "simulator/bench.hpp"

namespace warpbook::simulator {
namespace {

TEST(Parser, LaysOutParametersByTheirAlignment) {
  Bench bench;
  const Launch launch = bench.prepare(R"(.version 8.0 .target sm_75, debug .address_size 64
      .entry mixed(.param .u8 flag, .param .u64 .ptr .global .align 1 data, .param .f32 scale,
                   .param .align 16 .b8 record[20]) .maxntid 16, 4 { ret; })",
                                      "mixed", {});
  Words offsets;
  for (const Slot& slot : launch.kernel.parameters) {
    offsets.push_back(slot.offset);
  }
  EXPECT_EQ(offsets, (Words{0, 8, 16, 32}));
  EXPECT_EQ(launch.kernel.parameterBytes, 52);
  EXPECT_EQ(launch.kernel.maxThreads, 64);
}

TEST(Parser, BracesOpenAScopeForRegistersAndLabels) {
  const std::string statements = R"(
      mov.u32 %r0, 1;
      { .reg.b32 %r0; mov.u32 %r0, 50; bra skip; trap; skip: }  /* a comment */
      { bra skip; trap; skip: add.u32 %r0, %r0, 1; }            // another
      st.global.u32 [%own], %r0;)";
  EXPECT_EQ(Bench().wordsAfter(statements, 1), Words{2});
}

TEST(Parser, ALineInAToolkitHeaderIsTracedToItsCaller) {
  const std::string files = R"(
      .file 1 "/home/\345\255\246/./sum.cu"
      .file 2 "/opt/cuda/bin/../targets/x86_64-linux/include/device_atomic_functions.hpp")";
  const Fault fault = Bench().faultAfter(R"(
      .loc 1 12 3
      .loc 2 100 5, function_name $L__a, inlined_at 1 12 3
      .loc 2 40 1, function_name $L__b+4, inlined_at 2 100 5
      trap;)",
                                         1, files);
  EXPECT_EQ(fault.where, (report::SourceLine{"/home/学/sum.cu", 12}));
}

TEST(Parser, MistakesAreInvalidPtx) {
  for (const char* statement : {"bogus;", "add.u32 %r0, %r8, 1;", "add.u32 %r0, %rd1, 1;",
                                "add.u32 %r0, 1;", "add.u32 1, 1, 1;", "mov.u32 %tid.x, 1;",
                                "bra nowhere;", "@%r0 ret;", "mov.u32 %r0, 0xZ;", "{", "/*"}) {
    EXPECT_THROW(Bench().prepare(kernelOf(statement), "test", {}), InvalidPtx) << statement;
  }
  EXPECT_THROW(ptx::parse(kernelOf(std::string(100'000, '{'))), InvalidPtx);
  EXPECT_THROW(ptx::parse(kernelOf("mov.b32 " + std::string(100'000, '('))), InvalidPtx);
}

std::string bytesOf(const Words& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)};
}

std::string entry(std::uint32_t kind, std::uint32_t architecture, const std::string& payload) {
  return bytesOf({kind, 32, static_cast<std::uint32_t>(payload.size()), 0, 0, 0, 0, architecture}) +
         payload;
}

std::string container(const std::string& entries) {
  return bytesOf({0xBA55ED50, 0x00100001, static_cast<std::uint32_t>(entries.size()), 0}) + entries;
}

TEST(FatBinary, GivesTheNewestPtxThatTheCardCanRun) {
  const std::string image = container(entry(2, 90, "code") + entry(1, 75, "old") +
                                      entry(1, 90, "new") + entry(1, 100, "next"));
  EXPECT_EQ(imageAt(image.data()), image);
  EXPECT_EQ(ptxInFatBinary(image, 90), "new");
  EXPECT_EQ(ptxInFatBinary(image, 86), "old");
  EXPECT_EQ(ptxInFatBinary(image, 61), std::nullopt);
  EXPECT_THROW(ptxInFatBinary(container(entry(2, 90, "code")), 90), Unsupported);
  for (std::size_t length = 0; length < image.size(); ++length) {
    EXPECT_EQ(ptxInFatBinary(image.substr(0, length), 90), std::nullopt);
  }
}

TEST(FatBinary, AFalseClaimOfAGreatPlainSizeTouchesNoMemory) {
  const auto pageFaults = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
  };
  // An LZ4 block of the three letters "abc", said to hold 200 MB.
  const std::string image =
      container(bytesOf({1, 64, 4, 0, 4, 0, 0, 90, 0, 0, 0, 0, 0, 0, 200'000'000, 0}) + "0abc");
  const long before = pageFaults();
  EXPECT_EQ(ptxInFatBinary(image, 90), std::nullopt);
  EXPECT_LT(pageFaults() - before, 5000);
}

TEST(Cubin, KeepsItsPtxEvenIfItEndsWithinItsTableOfSections) {
  const std::string whole = cubinWithPtx("", {"old"});
  const std::vector<std::string> texts{"first", "second"};
  for (std::size_t length = 0; length <= whole.size(); ++length) {
    EXPECT_EQ(ptxInCubin(cubinWithPtx(whole.substr(0, length), texts)), texts);
  }
}

}  // namespace
}  // namespace warpbook::simulator
