#include "process/spare_memory.hpp"

#include <gmock/gmock.h>

#include "base/free_memory.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

TEST(SpareMemory, IsTheLeastOfTheSystemsAndEveryControlGroups) {
  const Scratch root;
  EXPECT_EQ(process::jobsThatFit(16, root.path()), 16U);
  root.write("proc/meminfo", "MemTotal: 16000000 kB\nMemAvailable:    6000000 kB\n");
  EXPECT_EQ(process::jobsThatFit(16, root.path()), 10U);
  EXPECT_EQ(process::jobsThatFit(4, root.path()), 4U);

  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/memory.max", "4000000000\n");
  root.write("sys/fs/cgroup/job/memory.current", "3000000000\n");
  root.write("sys/fs/cgroup/job/memory.stat", "anon 2000000000\ninactive_file 1000000000\n");
  EXPECT_EQ(process::jobsThatFit(16, root.path()), 3U);

  root.write("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "500000000\n");
  EXPECT_EQ(process::jobsThatFit(16, root.path()), 1U);
}

TEST(SpareMemory, DecidesWhetherAnotherCompilerStarts) {
  const Scratch root;
  const auto giveUp = [] { return true; };
  root.write("proc/meminfo", "MemAvailable: 1000 kB\n");
  const process::CompilerSlot first(giveUp, root.path());
  EXPECT_THROW(process::CompilerSlot(giveUp, root.path()), process::Abandoned);
  root.write("proc/meminfo", "MemAvailable: 1200000 kB\n");
  const process::CompilerSlot second(giveUp, root.path());
  EXPECT_THROW(process::CompilerSlot(giveUp, root.path()), process::Abandoned);
}

}  // namespace
}  // namespace warpbook::testing
