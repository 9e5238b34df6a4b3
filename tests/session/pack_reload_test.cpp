// A pack's author saves its files while the window is open.
#include "session/in_a_session.hpp"

namespace warpbook::testing {
namespace {

class Reloading : public InASession {
 protected:
  // Returns once the session has read the pack again.
  void rewriteManifest(const std::string& old, const std::string& replacement) {
    const Path file = packFolder / "lessons" / pack.lesson / "lesson.toml";
    scratch.write(file, replaced(readText(file), old, replacement));
    ASSERT_TRUE(eventually([&] { return session->collect(); }));
    frame();
  }
};

TEST_F(Reloading, KeepsThePlaceAndTheOldResultUntilTheNewOneComes) {
  start();
  frame({ask::GoToStep{1}});
  finish();
  const session::Order stale = lastOrder();
  rewriteManifest("A moving average", "Smoothing");
  EXPECT_EQ(page().lesson->title("en"), "Smoothing");
  EXPECT_EQ(page().step, 1U);
  EXPECT_EQ(orders(), 2U);

  deliver(stale, reportEndedBy("stopped"));
  ASSERT_NE(page().report(), nullptr);
  EXPECT_TRUE(page().report()->passed());
}

TEST_F(Reloading, FreesEachCourseWithItsLastPage) {
  start();
  rewriteManifest("default = 100", "default = 101");
  const std::weak_ptr<const course::Lesson> second = page().lesson;
  rewriteManifest("default = 101", "default = ");
  EXPECT_EQ(page().lesson, second.lock()) << "a broken lesson stays as it last was";
  EXPECT_EQ(message(), "manifest.syntax");

  rewriteManifest("default = \n", "default = 102\n");
  EXPECT_TRUE(second.expired());
  EXPECT_EQ(message(), "");
  EXPECT_EQ(lastOrder().job.values.at("n"), report::Value(102));
}

TEST_F(Reloading, KeepsWhatWasTyped) {
  start();
  type("// more");
  rewriteManifest("default = 100", "default = 101");
  EXPECT_THAT(page().documentShown()->text(), ::testing::EndsWith("// more\n"));
}

}  // namespace
}  // namespace warpbook::testing
