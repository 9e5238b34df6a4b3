#include "wording/program_summary.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

TEST(Launches, OfALibraryGetAShortName) {
  const std::string kernel = "cub::v3::detail::reduce<" + std::string(100, 'T') + "::x>";
  EXPECT_EQ(wording::describe({{kernel, {2, 1, 1}, {64, 1, 1}}, 1}, english()),
            "cub::…::reduce<…><<<2, 64>>>");
}

}  // namespace
}  // namespace warpbook::testing
