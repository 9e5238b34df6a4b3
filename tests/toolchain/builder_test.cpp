#include "toolchain/builder.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"
#include "toolchain/tool_sandbox.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;

TEST(Builder, ToolsInSandboxesNeverShareAFolderForTemporaryFiles) {
  const Scratch folder;
  const process::Sandbox sandbox = sandboxFor(product(), toolchain::Toolchain::find(product()));
  const auto temporaryFile = [&] {
    return toolchain::runCompiler({"/bin/sh", "-c", "echo >$TMPDIR/2 && echo $TMPDIR/2"},
                                  folder.path(), {.sandbox = &sandbox});
  };
  EXPECT_NE(temporaryFile(), temporaryFile());
  EXPECT_TRUE(is_empty(folder.path()));
}

TEST(Builder, RebuildsOnlyWhenASourceChanges) {
  const Scratch scratch;
  const Path root = "course $HOME `x`";
  scratch.write(root / "lessons/a b/host.cpp",
                "#include \"my status.hpp\"\nint main() { return kStatus; }\n");
  const auto setStatus = [&](const std::string& value) {
    scratch.write(root / "lessons/a b/my status.hpp", "constexpr int kStatus = " + value + ";\n");
  };
  const toolchain::Builder builder(product(), toolchain::Toolchain::find(product()),
                                   scratch.path() / "cache");
  const auto build = [&] {
    return builder.program({scratch.path() / root, {"lessons/a b/host.cpp"}}, *findDevice("sim"));
  };

  setStatus("1");
  const toolchain::Program first = build();
  const auto builtAt = last_write_time(first.executable());
  setStatus("1");
  EXPECT_EQ(build(), first);
  EXPECT_EQ(last_write_time(first.executable()), builtAt);

  setStatus("2");
  EXPECT_NE(build().revision, first.revision);
  EXPECT_NE(last_write_time(first.executable()), builtAt);

  setStatus("oops");
  try {
    std::ignore = build();
    ADD_FAILURE() << "it compiled";
  } catch (const toolchain::CompileError& error) {
    EXPECT_THAT(error.output, HasSubstr("my status.hpp:1"));
  }
}

TEST(Builder, BuildsMachineCodeForTheOldestCardItsToolkitSupports) {
  const course::Lesson lesson = builtInCourse().find("runtime-basics");
  const toolchain::Builder builder(product(), toolchain::Toolchain::find(product()),
                                   cacheFolder() / "builds");
  const report::Device card{.kind = report::DeviceKind::Gpu,
                            .capability = toolchain::cudaMajorVersion() == 12 ? 61 : 75};
  const std::string architecture = "sm_" + std::to_string(card.capability);
  const std::string program = readText(builder.program(lesson.recipe, card).executable());
  EXPECT_NE(program.find(".target " + architecture), std::string::npos);
  // An ELF file within the program's own, for machine 190, which is CUDA's.
  const std::size_t machineCode = program.find("\177ELF", 1);
  ASSERT_NE(machineCode, std::string::npos);
  EXPECT_EQ(static_cast<unsigned char>(program.at(machineCode + 18)), 190);
  const toolchain::Listing listing =
      builder.listing(lesson.recipe.root, "kernels/vector/add.cu", card);
  EXPECT_THAT(listing.ptx, HasSubstr(".target " + architecture));
  EXPECT_THAT(listing.sass, HasSubstr("FADD"));
}

}  // namespace
}  // namespace warpbook::testing
