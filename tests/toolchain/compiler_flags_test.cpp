#include "toolchain/compiler_flags.hpp"

#include <gmock/gmock.h>

#include "base/words.hpp"

namespace warpbook::testing {
namespace {

TEST(CompilerFlags, TakeEverySpellingOfNvcc) {
  const toolchain::CompilerFlags flags = toolchain::readCompilerFlags(
      splitWords("-Ia -I b --include-path=c -DX=1 -D Y -UZ --std c++20 -rdc true -lineinfo -lm "
                 "-gencode arch=compute_52,code=sm_52 -Xcompiler '-O2 -fopenmp' --fmad=false"));
  EXPECT_EQ(flags.includeFolders, (std::vector<std::string>{"a", "b", "c"}));
  EXPECT_EQ(flags.host, (std::vector<std::string>{"-DX=1", "-DY", "-UZ", "-O2", "-fopenmp"}));
  EXPECT_EQ(flags.standard, "c++20");
  EXPECT_TRUE(flags.relocatable);
  EXPECT_EQ(flags.libraries, std::vector<std::string>{"m"});
  EXPECT_EQ(flags.nvcc, std::vector<std::string>{"-fmad=false"});
  EXPECT_FALSE(toolchain::readCompilerFlags({"-rdc=false"}).relocatable);
}

}  // namespace
}  // namespace warpbook::testing
