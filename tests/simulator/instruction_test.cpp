// Single instructions, against answers worked out from the PTX reference.
#include <gtest/gtest.h>

#include "simulator/bench.hpp"

namespace warpbook::simulator {
namespace {

// The statements leave their answer in register 0 of its kind, which the last of them names first.
struct Case {
  std::string statements;
  std::uint64_t expected;
};

std::string storeOfAnswer(const std::string& statements) {
  const std::string last = statements.substr(statements.rfind(';') + 1);
  const auto names = [&](const char* name) { return last.find(name) == last.find('%'); };
  if (names("%p0")) return "selp.u32 %r0, 1, 0, %p0; st.global.b32 [%out], %r0;";
  if (names("%h0")) return "st.global.b16 [%out], %h0;";
  if (names("%r0")) return "st.global.b32 [%out], %r0;";
  if (names("%f0")) return "st.global.b32 [%out], %f0;";
  return names("%rd0") ? "st.global.b64 [%out], %rd0;" : "st.global.b64 [%out], %fd0;";
}

void expectAll(const std::vector<Case>& cases) {
  Bench bench;
  for (const auto& [statements, expected] : cases) {
    // A whole warp takes the paths for full masks, and two threads take the others.
    for (const std::uint32_t threads : {2, 32}) {
      const Words words = bench.wordsAfter(statements + ";" + storeOfAnswer(statements), threads);
      EXPECT_EQ(std::uint64_t{words[1]} << 32 | words[0], expected) << statements;
    }
  }
}

TEST(Instructions, IntegerArithmetic) {
  expectAll({
      {"add.s32 %r0, 0x7FFFFFFF, 1", 0x80000000},
      {"add.sat.s32 %r0, 0x7FFFFFFF, 1", 0x7FFFFFFF},
      {"sub.sat.s32 %r0, -2147483648, 1", 0x80000000},
      {"add.u16 %h0, 0xFFFF, 3", 2},
      {"sub.u64 %rd0, 1, 2", ~0ULL},
      {"mul.lo.s32 %r0, -3, 5", 0xFFFFFFF1},
      {"mul.lo.u16 %h0, 0xFFFF, 0xFFFF", 1},
      {"mul.hi.s32 %r0, -3, 5", 0xFFFFFFFF},
      {"mul.hi.u32 %r0, -3, 5", 4},
      {"mul.hi.u64 %rd0, -1, -1", 0xFFFFFFFFFFFFFFFE},
      {"mul.hi.s64 %rd0, -1, -1", 0},
      {"mul.wide.s32 %rd0, -3, 5", 0xFFFFFFFFFFFFFFF1},
      {"mul.wide.u32 %rd0, -1, 2", 0x1FFFFFFFE},
      {"mul.wide.s16 %r0, -2, 300", 0xFFFFFDA8},
      {"mad.lo.s32 %r0, 6, 7, -2", 40},
      {"mad.hi.u32 %r0, 0x80000000, 6, 1", 4},
      {"mad.wide.s32 %rd0, -1, 4, 0x100000000", 0xFFFFFFFC},
      {"mul24.lo.s32 %r0, 0x7FFFFFFF, 2", 0xFFFFFFFE},
      {"mul24.hi.u32 %r0, 0x800000, 0x10", 0x800},
      {"div.s32 %r0, -7, 2", 0xFFFFFFFD},
      {"div.u32 %r0, -7, 2", 0x7FFFFFFC},
      {"div.s32 %r0, -2147483648, -1", 0x80000000},
      {"div.u32 %r0, 7, 0", 0xFFFFFFFF},
      {"rem.s64 %rd0, -7, 3", ~0ULL},
      {"abs.s32 %r0, -9", 9},
      {"neg.s16 %h0, 1", 0xFFFF},
      {"min.s32 %r0, -1, 1", 0xFFFFFFFF},
      {"min.u32 %r0, -1, 1", 1},
      {"max.s16 %h0, -1, 1", 1},
      {"sad.s32 %r0, -2, 5, 100", 107},
      {"add.cc.u32 %r1, -1, 1; addc.u32 %r0, 2, 3", 6},
      {"sub.cc.u64 %rd1, 0, 1; subc.u64 %rd0, 5, 3", 1},
      {"mad.lo.cc.u32 %r1, -1, -1, -1; madc.hi.u32 %r0, -1, -1, 0", 0xFFFFFFFF},
  });
}

TEST(Instructions, LogicAndBits) {
  expectAll({
      {"and.b32 %r0, 0b1100, 0b1010", 8},
      {"or.b64 %rd0, 0x100000000, 010", 0x100000008},
      {"xor.b16 %h0, 12, 10", 6},
      {"not.b32 %r0, 1", 0xFFFFFFFE},
      {"cnot.b32 %r0, 0", 1},
      {"shl.b32 %r0, 1, 31", 0x80000000},
      {"shl.b32 %r0, 1, 32", 0},
      {"shr.u32 %r0, -1, 40", 0},
      {"shr.s32 %r0, -8, 40", 0xFFFFFFFF},
      {"shr.s16 %h0, 0x8000, 4", 0xF800},
      {"shr.s64 %rd0, -8, 1", 0xFFFFFFFFFFFFFFFC},
      {"shf.l.wrap.b32 %r0, 0xF0000000, 1, 36", 0x1F},
      {"shf.r.clamp.b32 %r0, 5, 9, 99", 9},
      {"popc.b64 %r0, -2", 63},
      {"clz.b32 %r0, 0", 32},
      {"brev.b32 %r0, 6", 0x60000000},
      {"bfind.u32 %r0, 0", 0xFFFFFFFF},
      {"bfind.s32 %r0, -5", 2},
      {"bfind.shiftamt.u64 %r0, 1", 63},
      {"bfe.u32 %r0, 0xABCD, 4, 8", 0xBC},
      {"bfe.s32 %r0, 0xABCD, 4, 8", 0xFFFFFFBC},
      {"bfe.s32 %r0, 0x80000000, 28, 8", 0xFFFFFFF8},
      {"bfi.b32 %r0, 0x12, 0xFFFF, 4, 8", 0xF12F},
      {"prmt.b32 %r0, 0x33221180, 0x77665544, 0x8741", 0xFF774411},
      {"lop3.b32 %r0, 0xF0, 0xCC, 0xAA, 0x1A", 0x1A},
      {"mov.b64 %rd0, {1, 2}", 0x200000001},
      {"mov.b32 {%h1, %h2}, 0x12345678; mov.b16 %h0, %h2", 0x1234},
      {"mov.pred %p1, 1; not.pred %p2, %p1; xor.pred %p0, %p1, %p2", 1},
  });
}

TEST(Instructions, FloatingPoint) {
  expectAll({
      {"add.f32 %f0, 1.5, 2.25", 0x40700000},
      {"add.rn.f32 %f0, 1.0, 1e-10", 0x3F800000},
      {"add.rp.f32 %f0, 1.0, 1e-10", 0x3F800001},
      {"sub.rz.f32 %f0, 1.0, 1e-10", 0x3F7FFFFF},
      {"add.rm.f64 %fd0, -1.0, -1e-30", 0xBFF0000000000001},
      {"add.sat.f32 %f0, 0.75, 0.75", 0x3F800000},
      {"add.sat.f32 %f0, 0f7FC00000, 0.75", 0},
      {"add.f32 %f0, 0fFFC00001, 1.0", 0x7FFFFFFF},
      {"add.f32 %f0, 0f00000001, 0f00000001", 2},
      {"mul.ftz.f32 %f0, 0f80400000, 4.0", 0x80000000},
      {"mul.ftz.f32 %f0, 0f00800000, 0.5", 0},
      // (1 + 2^-23)^2 - (1 + 2^-22) is 2^-46, but only if the product is not rounded.
      {"fma.rn.f32 %f0, 0f3F800001, 0f3F800001, 0fBF800002", 0x28800000},
      {"fma.rp.ftz.f32 %f0, 1.0, 1.0, 0f00000001", 0x3F800000},
      {"fma.rn.f64 %fd0, 2.0, 3.0, 4.0", 0x4024000000000000},
      {"div.rn.f32 %f0, 1.0, 3.0", 0x3EAAAAAB},
      {"div.rz.f32 %f0, 1.0, 3.0", 0x3EAAAAAA},
      {"div.approx.f32 %f0, 0f7F000000, 0f7F000000", 0},
      {"rcp.rn.f64 %fd0, 4.0", 0x3FD0000000000000},
      {"sqrt.rn.f32 %f0, 2.0", 0x3FB504F3},
      {"rsqrt.approx.f32 %f0, 4.0", 0x3F000000},
      {"ex2.approx.ftz.f32 %f0, 3.0", 0x41000000},
      {"lg2.approx.f32 %f0, 8.0", 0x40400000},
      {"cos.approx.f32 %f0, 0.0", 0x3F800000},
      {"min.f32 %f0, 0f7FC00000, 2.0", 0x40000000},
      {"max.f32 %f0, 2.0, 0f7FC00000", 0x40000000},
      {"min.NaN.f32 %f0, 2.0, 0f7FC00000", 0x7FFFFFFF},
      {"min.f32 %f0, 0.0, -0.0", 0x80000000},
      {"max.f64 %fd0, -0.0, 0.0", 0},
      {"neg.f32 %f0, 0.0", 0x80000000},
      {"abs.f64 %fd0, -2.0", 0x4000000000000000},
      {"copysign.f32 %f0, -1.0, 2.0", 0xC0000000},
      {"mov.f32 %f0, 0fFFC00001", 0xFFC00001},
  });
}

TEST(Instructions, CompareAndSelect) {
  expectAll({
      {"setp.lt.s32 %p0, -1, 0", 1},
      {"setp.lt.u32 %p0, -1, 0", 0},
      {"setp.hs.u64 %p0, 5, 5", 1},
      {"setp.gt.s16 %p0, 0x8000, 0", 0},
      {"setp.ne.f32 %p0, 0f7FC00000, 1.0", 0},
      {"setp.neu.f32 %p0, 0f7FC00000, 1.0", 1},
      {"setp.nan.f64 %p0, 1.0, 2.0", 0},
      {"setp.eq.ftz.f32 %p0, 0f00000001, 0.0", 1},
      {"mov.pred %p1, 1; setp.eq.and.s32 %p0, 1, 1, !%p1", 0},
      {"mov.pred %p1, 1; setp.eq.or.s32 %p0, 1, 2, %p1", 1},
      {"setp.eq.s32 %p1|%p2, 1, 2; mov.pred %p0, %p2", 1},
      {"set.le.u32.f32 %r0, 1.0, 1.0", 0xFFFFFFFF},
      {"set.eq.f32.s32 %f0, 3, 3", 0x3F800000},
      {"testp.subnormal.f32 %p0, 0f00000001", 1},
      {"testp.finite.f64 %p0, 0d7FF0000000000000", 0},
      {"mov.pred %p1, 0; selp.f32 %f0, 1.0, 2.0, %p1", 0x40000000},
      {"mov.pred %p1, 1; selp.b64 %rd0, -1, 2, %p1", ~0ULL},
      {"mov.pred %p1, 0; mov.u32 %r0, 1; @%p1 mov.u32 %r0, 2; add.u32 %r0, %r0, 0", 1},
  });
}

TEST(Instructions, Conversions) {
  expectAll({
      {"cvt.s64.s32 %rd0, -2", 0xFFFFFFFFFFFFFFFE},
      {"cvt.u64.u32 %rd0, -2", 0xFFFFFFFE},
      {"cvt.u32.u64 %r0, 0x100000005", 5},
      {"cvt.s32.s8 %r0, 0x180", 0xFFFFFF80},
      {"cvt.sat.u8.s32 %r0, 300", 255},
      {"cvt.sat.u32.s32 %r0, -4", 0},
      {"cvt.rn.f32.s32 %f0, 16777217", 0x4B800000},
      {"cvt.rp.f32.s32 %f0, 16777217", 0x4B800001},
      {"cvt.rz.f32.u64 %f0, -1", 0x5F7FFFFF},
      {"cvt.rzi.s32.f32 %r0, -2.7", 0xFFFFFFFE},
      {"cvt.rni.s32.f32 %r0, 2.5", 2},
      {"cvt.rmi.s32.f64 %r0, -2.1", 0xFFFFFFFD},
      {"cvt.rpi.f32.f32 %f0, 1.25", 0x40000000},
      {"cvt.rzi.s32.f32 %r0, 1e20", 0x7FFFFFFF},
      {"cvt.rzi.u64.f64 %rd0, 1e30", ~0ULL},
      {"cvt.rzi.u32.f32 %r0, -5.0", 0},
      {"cvt.rzi.s32.f32 %r0, 0f7FC00000", 0},
      {"cvt.rzi.s32.f64 %r0, 0d7FF8000000000000", 0x80000000},
      {"cvt.f64.f32 %fd0, 0.5", 0x3FE0000000000000},
      {"cvt.rn.f32.f64 %f0, 0.1", 0x3DCCCCCD},
      {"cvt.rz.f32.f64 %f0, 0.1", 0x3DCCCCCC},
      {"cvt.sat.f32.f32 %f0, -3.0", 0},
  });
}

TEST(Instructions, HalvesInRegistersOfTheirOwnType) {
  expectAll({
      {"{ .reg .f16 x; cvt.rn.f16.f32 x, 1.5; add.f16 x, x, x; mov.b16 %h1, x; }; mov.b16 %h0, %h1",
       0x4200},
      {"{ .reg .f16x2 x; mov.b32 x, 0x3C004000; mul.f16x2 %r1, x, x; }; mov.b32 %r0, %r1",
       0x3C004400},
      // 1.5 * (1 + 2^-7) is a tie, and an addend far beyond a double's digits must break it.
      {"mov.b16 %h1, 0x3FC0; mov.b16 %h2, 0x3F81; mov.b16 %h3, 0x8001;"
       "fma.rn.bf16 %h0, %h1, %h2, %h3",
       0x3FC1},
      {"cvt.rn.bf16.u64 %h0, 0x8080000000000001", 0x5F01},
  });
}

TEST(Instructions, FlushingLeavesTheSourcesAsTheyWere) {
  expectAll({
      {"mov.b32 %f1, 1; add.ftz.f32 %f2, %f1, %f1; mov.b32 %f0, %f1", 1},
      {"mov.b32 %f0, 1; add.ftz.f32 %f0, %f0, 2.0", 0x40000000},
  });
}

TEST(Instructions, WhatIsNotSimulatedIsRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"add.f32x2 %rd0, %rd1, %rd2;", "add.f32x2"},
      {"cvt.rs.f16x2.f32 %r0, %f1, %f2, %r1;", "cvt.rs.f16x2.f32"},
      {"vadd.u32.u32.u32.sat %r0, %r1, %r2;", "vadd.u32.u32.u32.sat"},
      {"vadd.u32.u32.u32 %r0.h1, %r1, %r2, %r3;", "vadd.u32.u32.u32"},
      {"max.f32 %f0, %f1, %f2, %f3;", "max.f32"},
      {"wgmma.fence.sync.aligned;", "wgmma.fence.sync.aligned"},
      {"mov.u32 %r0, %clusterid.x;", "%clusterid.x"},
      {"{ .param .b32 first; st.param.b32 [first], 1; call.uni helper, (first); }", "helper"},
  };
  Bench bench;
  for (const auto& [statement, name] : refusals) {
    const Fault fault = bench.faultAfter(statement, 1);
    EXPECT_EQ(fault.kind, FaultKind::Unsupported) << statement;
    EXPECT_EQ(fault.message.arguments, std::vector{name});
  }
}

TEST(Instructions, WhatIsNeverReachedNeedsNoSupport) {
  EXPECT_EQ(Bench().wordsAfter("st.global.u32 [%own], 7; ret; brkpt;", 1), Words{7});
}

}  // namespace
}  // namespace warpbook::simulator
