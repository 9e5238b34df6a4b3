#include "toolchain/toolchain.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;

Path toolkit(const Scratch& scratch, const std::string& name, int major) {
  scratch.write(name + "/bin/g++", "#!/bin/sh\n");
  const std::string answer = "release " + std::to_string(major) + ".1, V\ncompute_90\ncompute_75";
  return scratch.write(name + "/bin/nvcc", "#!/bin/sh\necho '" + answer + "'\n").parent_path();
}

TEST(Toolchain, TakesTheFirstNvccOfItsOwnVersion) {
  const Scratch scratch;
  const Path wanted = toolkit(scratch, "wanted", toolchain::cudaMajorVersion());
  const toolchain::Toolchain found =
      toolchain::Toolchain::findIn({scratch.path(), toolkit(scratch, "old", 11), wanted,
                                    toolkit(scratch, "later", toolchain::cudaMajorVersion())});
  EXPECT_TRUE(equivalent(found.nvcc, wanted / "nvcc"));
  EXPECT_TRUE(equivalent(found.hostCompiler, wanted / "g++"));
  EXPECT_THAT(found.capabilities, ::testing::ElementsAre(75, 90));
}

TEST(Toolchain, PrefersTheOneBesideTheProgram) {
  const Scratch scratch;
  const Path beside = toolkit(scratch, "prefix", toolchain::cudaMajorVersion());
  EXPECT_TRUE(
      equivalent(toolchain::Toolchain::find({scratch.path() / "prefix"}).nvcc, beside / "nvcc"));
}

TEST(Toolchain, SaysWhatItFoundInstead) {
  const Scratch scratch;
  EXPECT_THAT(problemOf([&] { toolchain::Toolchain::findIn({scratch.path()}); }),
              HasSubstr("No nvcc was found"));
  EXPECT_THAT(problemOf([&] { toolchain::Toolchain::findIn({toolkit(scratch, "old", 11)}); }),
              HasSubstr("old/bin/nvcc (11.1)"));
}

}  // namespace
}  // namespace warpbook::testing
