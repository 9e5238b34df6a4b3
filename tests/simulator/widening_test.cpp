#include "simulator/trace/widening.hpp"

#include <gmock/gmock.h>

namespace warpbook::simulator {
namespace {

// How many requests are left of one lane's two stores to neighbouring floats.
std::size_t requestsAfter(const std::vector<Instruction>& code) {
  const report::SourceLine line{"a.cu", 3};
  const Kernel optimised{.code = code, .origins = {{"st.global.f32", 0, 1}}, .lines = {{}, {line}}};
  report::Trace trace{.arrays = {{.bytes = 8}}, .offsets = {0, 4}};
  trace.data.resize(16);
  for (const std::uint32_t index : {0, 1}) {
    trace.requests.push_back({.lanes = 1,
                              .firstOffset = index,
                              .firstByte = 8 * index,
                              .bytes = 4,
                              .act = report::Trace::Act::Write});
  }
  Widening(optimised).apply(line, 0, trace);
  return trace.requests.size();
}

TEST(Widening, GoesByTheStoreAndNotByAJumpThatSharesItsOrigin) {
  const Instruction jump{.flow = Flow::Branch};
  EXPECT_EQ(requestsAfter({{.sourceCount = 2, .type = kF32}, jump}), 2);
  EXPECT_EQ(requestsAfter({{.sourceCount = 3, .type = kF32}, jump}), 1);
}

}  // namespace
}  // namespace warpbook::simulator
