#include <gmock/gmock.h>
#include <unistd.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using std::filesystem::perms;

TEST(Writing, GoesThroughChainsOfLinksAndMakesTheTargetOfADanglingOne) {
  const Scratch scratch;
  const Path target = scratch.write("far/target", "old");
  create_symlink(Path("target"), scratch.path() / "far/middle");
  const Path link = scratch.path() / "link";
  create_symlink(Path("far/middle"), link);
  writeAtomically(link, "new");
  EXPECT_EQ(readBytes(target), "new");

  remove(target);
  EXPECT_NE(unusedName(link), link);
  writeAtomically(link, "again");
  EXPECT_EQ(readBytes(target), "again");
  EXPECT_TRUE(is_symlink(link) && is_symlink(scratch.path() / "far/middle"));
}

TEST(Writing, RefusesALinkThatLeadsNowhereAndLeavesIt) {
  const Scratch scratch;
  for (const char* target : {"link", "absent/file"}) {
    const Path link = scratch.path() / "link";
    create_symlink(Path(target), link);
    EXPECT_THROW(writeAtomically(link, "new"), Problem);
    EXPECT_TRUE(is_symlink(link));
    remove(link);
  }
}

TEST(Writing, KeepsPermissionsAndHardLinks) {
  const Scratch scratch;
  const Path file = scratch.write("file", "old");
  const perms chosen = perms::owner_all | perms::group_write;
  permissions(file, chosen);
  writeAtomically(file, "new");
  EXPECT_EQ(status(file).permissions(), chosen);

  create_hard_link(file, scratch.path() / "twin");
  for (const char* text : {"much longer", "short", ""}) {
    writeAtomically(file, text);
    EXPECT_EQ(readBytes(scratch.path() / "twin"), text);
  }
}

TEST(Writing, RefusesAReadOnlyFileButNotAFileInAReadOnlyFolder) {
  const Scratch scratch;
  const Path locked = scratch.write("locked", "old");
  const Path inLocked = scratch.write("folder/file", "old");
  permissions(scratch.path(), perms::all);
  permissions(locked, perms{0444});
  permissions(inLocked, perms{0666});
  permissions(inLocked.parent_path(), perms{0555});

  // Nothing is read-only to root.
  constexpr uid_t kNobody = 65534;
  const uid_t self = geteuid();
  if (self == 0 && seteuid(kNobody) != 0) GTEST_SKIP() << "there is no user but root";
  EXPECT_THROW(writeAtomically(locked, "new"), Problem);
  EXPECT_NO_THROW(writeAtomically(inLocked, "new"));
  ASSERT_EQ(seteuid(self), 0);
  EXPECT_EQ(readBytes(locked), "old");
  EXPECT_EQ(readBytes(inLocked), "new");
  permissions(inLocked.parent_path(), perms::owner_all);
}

}  // namespace
}  // namespace warpbook::testing
