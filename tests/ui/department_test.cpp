// The window with a pack, with a cluster, and at hand-in time.
#include "archives/archives.hpp"
#include "base/words.hpp"
#include "classroom/pack_check/own_pack.hpp"
#include "ui/on_a_desktop.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;

using Authoring = OnADesktop<>;

TEST_F(Authoring, ASaveShowsAtOnceAndAMistakeLeavesThePageStanding) {
  const OwnPack pack;
  const Path text = OwnPack::kLessonFolder / "en.md";
  const Path manifest = OwnPack::kLessonFolder / "lesson.toml";
  Window window(desktop(), product(), {OwnPack::kLesson, "--pack", pack.root(), "--device", "sim"});
  window.click("step.2");
  window.type("field.n", "77");
  window.waitFor("value.n", "77");
  pack.change(text, "## The two ends", "## Edges");
  window.waitFor("title", "Edges");
  window.settle();
  EXPECT_EQ(window.state("value.n"), "77");

  pack.change(manifest, "order = 10", "order =");
  window.waitForWords("message", "lesson.toml:3");
  EXPECT_EQ(window.state("lesson"), OwnPack::kLesson);
  pack.change("kernels/average/average.cu", "/ 3", "/ 4");
  pack.change(manifest, "order =", "order = 10");
  window.waitFor("verdict", "FAIL");
  EXPECT_EQ(window.state("message"), "");

  rename(pack.root() / OwnPack::kLessonFolder, pack.root() / "lessons/renamed");
  window.waitFor("lesson", "renamed");
  remove_all(pack.root() / "lessons/renamed");
  window.waitFor("lesson", builtInCourse().lessons.back().id);
}

using OnACluster = OnADesktop<OnBothDevices>;

TEST_P(OnACluster, TheWaitIsShownAndCancelledAndADroppedLinkLosesNoEdit) {
  const Scratch scratch;
  const Path queue =
      scratch.write("queue",
                    "#!/bin/sh\ncd \"$(dirname \"$0\")\"\necho 'job 7 queued' >&2\n"
                    "until [ -e granted ]; do sleep 0.1; done\necho $$ >pid\nexec \"$@\"\n");
  Window window(desktop(), product(),
                {"runtime-basics", "--step", "loop-without-loop", "--device", GetParam(), "--via",
                 joinWords({queue})});
  window.waitForWords("link", "job 7 queued");
  EXPECT_EQ(window.state("host"), "");
  window.click("link-cancel");
  window.waitForWords("link", "at your request");

  scratch.write("granted", "");
  window.click("link-again");
  window.waitUntil("a result from there", [&] { return !window.state("host").empty(); });
  EXPECT_EQ(window.state("device"), device().kind == report::DeviceKind::Gpu ? "gpu:0" : "sim");
  window.press("ctrl+e");
  window.press("ctrl+End");
  window.pressAll({"Up", "Home"});
  window.write("c[0] = 0;");
  window.press("ctrl+Return");
  window.waitFor("verdict", "FAIL");
  window.settle();
  EXPECT_NE(window.state("host"), "");
  EXPECT_EQ(window.state("error"), "");

  kill(std::stoi(readText(scratch.path() / "pid")), SIGKILL);
  window.waitForWords("link", "has dropped");
  window.waitFor("host", "");
  EXPECT_EQ(window.state("verdict"), "FAIL");
  window.click("link-again");
  window.waitUntil("a result from there", [&] { return !window.state("host").empty(); });
  EXPECT_EQ(window.state("verdict"), "FAIL");
}

ON_BOTH_DEVICES(OnACluster);

using HandingIn = OnADesktop<>;

TEST_F(HandingIn, AnswersBecomeAZipAndAnEditedLessonAFolder) {
  Window window(desktop(), product(), {"scale-one-line", "--device", "sim"});
  const auto exported = [&](const std::string& start) {
    window.waitForWords("message", start);
    const std::string message = window.state("message");
    return window.home() /
           message.substr(message.find(start), start.size() + sizeof "20260101-120000" - 1);
  };
  window.press("ctrl+e");
  window.write("/*mine*/");
  window.click("hand-in");
  archives::Allowance allowance{10, 10'000};
  archives::unpack(exported("warpbook-answers-") += ".zip", window.home() / "in", allowance,
                   10'000);
  EXPECT_THAT(readText(window.home() / "in/scale-one-line.cu"), HasSubstr("/*mine*/"));

  window.click("step.2");
  window.press("ctrl+e");
  window.write("/*edited*/");
  window.click("export");
  window.click("export.program");
  EXPECT_THAT(readText(exported("warpbook-runtime-basics-edited-") / "kernels/vector/add.cu"),
              HasSubstr("/*edited*/"));
}

}  // namespace
}  // namespace warpbook::testing
