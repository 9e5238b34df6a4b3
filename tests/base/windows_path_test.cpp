#include "base/windows_path.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

TEST(WindowsPath, ADriveIsUnderMntUnlessItIsMountedElsewhere) {
  const Scratch scratch;
  const Path mounts = scratch.write("mounts",
                                    "/dev/sdc / ext4 rw 0 0\n"
                                    "D:\\134 /d 9p rw,aname=drvfs;path=D:\\;uid=1000 0 0\n"
                                    "drvfs /my\\040stick 9p rw,aname=drvfs;path=E:;uid=1000 0 0\n"
                                    "\\134\\134lab\\134cuda /mnt/lab 9p rw 0 0\n");
  for (const auto& [typed, meant] :
       std::map<std::string, std::string>{{R"(C:\Users\张 三\sum.cu)", "/mnt/c/Users/张 三/sum.cu"},
                                          {R"("C:\a b\sum.cu")", "/mnt/c/a b/sum.cu"},
                                          {"c:/a/sum.cu", "/mnt/c/a/sum.cu"},
                                          {R"(\\?\C:\a)", "/mnt/c/a"},
                                          {"C:", "/mnt/c"},
                                          {R"(d:\a)", "/d/a"},
                                          {R"(E:\a)", "/my stick/a"},
                                          {R"(\\LAB\cuda\week 1)", "/mnt/lab/week 1"}}) {
    EXPECT_EQ(fromWindowsPath(typed, mounts), meant);
  }
  for (const char* other : {"", "sum.cu", "/home/a", "//home/a", "gpu:0", "a:b", R"(a\b.cu)",
                            R"(\\lab\cudas\a)", R"(\\wsl$)"}) {
    EXPECT_EQ(fromWindowsPath(other, mounts), std::nullopt) << other;
  }
}

TEST(WindowsPath, TheCommandLineTakesThisDistributionsOwnFiles) {
  const Scratch scratch;
  const std::string file = replaced(scratch.write("answer.cu", "oops").string(), "/", "\\");
  const auto judged = [&](const std::string& server) {
    return warpbook(product(), {"exercise", "scale-one-line", "--file=" + server + file},
                    {{"WSL_DISTRO_NAME", "Ubuntu"}});
  };
  EXPECT_THAT(judged(R"(\\wsl$\ubuntu)").out, ::testing::HasSubstr("oops"));
  EXPECT_EQ(judged(R"(\\wsl.localhost\Debian)").status, 2);
  EXPECT_THAT(warpbook(product(), {"check", R"(Q:\nowhere\sum.cu)"}).err,
              ::testing::HasSubstr("/mnt/q/nowhere/sum.cu"));
  const Outcome unquoted = warpbook(product(), {"check", "C:Usersmesum.cu"});
  EXPECT_EQ(unquoted.status, 2);
  EXPECT_THAT(unquoted.err, ::testing::HasSubstr("in quotes"));
}

}  // namespace
}  // namespace warpbook::testing
