#include "toolchain/cache_entry.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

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
