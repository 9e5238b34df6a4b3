#include "base/spawn.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cerrno>

#include "base/memory_file.hpp"

namespace warpbook::testing {
namespace {

// With a function to prepare the child, and without: the two are started by different means.
class Spawning : public ::testing::TestWithParam<bool> {
 protected:
  static Spawned start(SpawnOptions options) {
    if (GetParam()) options.prepareChild = [] { return true; };
    return spawn(std::move(options));
  }
};

TEST_P(Spawning, GivesTheChildItsDescriptorsVariablesAndGroup) {
  const MemoryFile input("typed\n");
  const MemoryFile fourth;
  const Spawned child =
      start({.arguments = {"/bin/sh", "-c", R"(read a; echo "$a $B ${HOME-gone}" >&3; exit 7)"},
             .environment = {{"B", "two words"}, {"HOME", ""}},
             .descriptors = {input.descriptor(), kInheritedDescriptor, kInheritedDescriptor,
                             fourth.descriptor()},
             .ownProcessGroup = true});
  ASSERT_EQ(child.error, 0);
  EXPECT_EQ(getpgid(child.id), child.id);
  EXPECT_EQ(WEXITSTATUS(waitForChild(child.id)), 7);
  EXPECT_EQ(fourth.contents(), "typed two words gone\n");
}

TEST_P(Spawning, SaysWhyAProgramDidNotStart) {
  EXPECT_EQ(start({.arguments = {"/no/such/program"}}).error, ENOENT);
}

INSTANTIATE_TEST_SUITE_P(Prepared, Spawning, ::testing::Bool());

TEST(Spawn, PassesOnWhyTheChildCouldNotBePrepared) {
  const auto enterAFile = [] { return chdir("/bin/sh") == 0; };
  EXPECT_EQ(spawn({.arguments = {"/bin/sh", "-c", ""}, .prepareChild = enterAFile}).error, ENOTDIR);
}

}  // namespace
}  // namespace warpbook::testing
