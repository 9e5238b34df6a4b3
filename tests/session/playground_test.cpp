// The Playground's files: what is typed, what is saved, and what another editor saves.
#include "session/in_a_session.hpp"

namespace warpbook::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

class InThePlayground : public InASession {
 protected:
  InThePlayground() { restart(); }

  void restart() {
    start();
    frame({ask::ShowPlayground{}});
  }
  [[nodiscard]] const session::Playground& playground() const { return session->playground(); }
  [[nodiscard]] editing::Document& document() const {
    return *playground().documentNamed(playground().selection().file);
  }
  Path openOwn(const std::string& name, const std::string& text) {
    const Path file = scratch.write("lab/" + name, text);
    frame({ask::OpenProgram{{file}}});
    return canonical(file);
  }
  void retype(const std::string& text) {
    document().buffer().setText(text);
    EXPECT_TRUE(session->mayClose());  // which waits for the disk
  }
  [[nodiscard]] std::vector<std::string> versions() const {
    std::vector<std::string> texts;
    for (const auto& version : document().file()->versions()) {
      texts.push_back(document().file()->version(version.number).text);
    }
    return texts;
  }
  bool soon(const std::function<bool()>& condition) {
    return eventually([&] { return frame(), condition(); });
  }
};

TEST_F(InThePlayground, WhatIsTypedIsRunAndOutlivesTheWindowAndOnlySaveChangesTheFile) {
  const Path file = openOwn("a.cu", "old\r\n");
  retype("new\n");
  frame({ask::RunProgram{}});
  EXPECT_THAT(backend.programs.back().job.typed, ElementsAre(Pair(file, "new\n")));

  restart();
  EXPECT_THAT(playground().files(), ElementsAre("a.cu"));
  EXPECT_EQ(document().text(), "new\n");
  EXPECT_EQ(readBytes(file), "old\r\n");
  frame({ask::SaveEdits{}});
  EXPECT_EQ(readBytes(file), "new\r\n");
  EXPECT_FALSE(document().isEdited());
  EXPECT_THAT(versions(), ::testing::Contains("old\n"));
}

TEST_F(InThePlayground, AnotherEditorsSaveIsTakenInAndNeverReplacesTyping) {
  const Path file = openOwn("a.cu", "one\n");
  scratch.write(file, "two\n");
  ASSERT_TRUE(soon([&] { return document().text() == "two\n"; }));

  retype("mine\n");
  scratch.write(file, "three\n");
  ASSERT_TRUE(soon([&] { return document().courseText() == "three\n"; }));
  EXPECT_EQ(document().text(), "mine\n");
  frame({ask::SaveEdits{}});
  EXPECT_EQ(readBytes(file), "mine\n");
  EXPECT_EQ(message(), "playground.other_replaced");
  EXPECT_THAT(versions(), ::testing::Contains("three\n"));
}

TEST_F(InThePlayground, ANewProgramAsksForANameAndReplacesNoFile) {
  frame({ask::NewProgram{"vector"}});
  EXPECT_THAT(document().text(), HasSubstr("cudaMalloc"));
  retype("mine\n");
  EXPECT_TRUE(frame({ask::SaveEdits{}}).picksNewName);

  const Path taken = scratch.write("lab/taken.cu", "theirs\n");
  frame({ask::SaveProgramAs{taken}});
  EXPECT_EQ(message(), "playground.name_taken");
  EXPECT_EQ(readBytes(taken), "theirs\n");
  frame({ask::SaveProgramAs{scratch.path() / "lab/mine.cu"}});
  EXPECT_EQ(readBytes(scratch.path() / "lab/mine.cu"), "mine\n");
  EXPECT_THAT(playground().files(), ElementsAre("mine.cu"));
  EXPECT_FALSE(frame({ask::SaveEdits{}}).picksNewName);
}

TEST_F(InThePlayground, AClosedTabIsAmongTheRecentWithWhatWasTyped) {
  openOwn("a.cu", "a\n");
  frame({ask::NewProgram{"program"}});
  retype("never saved\n");
  frame({ask::CloseProgram{}, ask::NewProgram{"program"}});
  EXPECT_THAT(document().text(), HasSubstr("int main()"));
  frame({ask::ChangeProgram{1}});
  EXPECT_EQ(document().text(), "a\n");

  restart();
  EXPECT_EQ(playground().tabs().all().size(), 2U);
  const auto& recent = playground().tabs().recent();
  const auto closed = std::ranges::find(recent, std::vector<std::string>{"program.cu"},
                                        &saved::ListedProgram::files);
  ASSERT_NE(closed, recent.end());
  frame({ask::OpenRecent{static_cast<std::size_t>(closed - recent.begin())}});
  EXPECT_EQ(document().text(), "never saved\n");
}

TEST(Proofreading, WaitsForAPauseAndShowsNoErrorsOfAnOlderText) {
  FakeBackend backend;
  session::Proofreader reader(backend);
  editing::Document document("a.cu", "", std::nullopt);
  std::chrono::steady_clock::time_point now;
  const auto wait = [&](Milliseconds time) {
    reader.follow({&document, "a.cu", [] { return session::ProgramToBuild{}; }}, now += time);
  };
  const auto retype = [&](const char* text) {
    document.buffer().setText(text);
    wait({});
  };
  const Milliseconds pause = session::Proofreader::kPause;
  wait(pause);
  retype("x");
  wait(pause / 2);
  retype("xy");
  wait(pause / 2);
  EXPECT_EQ(backend.proofs.size(), 0U);
  wait(pause / 2);
  EXPECT_EQ(backend.proofs.size(), 1U);

  retype("xyz");
  *backend.compilerErrors = "a.cu(1): error: identifier \"xy\" is undefined\n";
  wait(pause);
  EXPECT_EQ(reader.proofOf(&document), nullptr);
  *backend.compilerErrors = "a.cu(1): error: identifier \"xyz\" is undefined\n";
  wait({});
  ASSERT_NE(reader.proofOf(&document), nullptr);
  EXPECT_EQ(reader.proofOf(&document)->text, "xyz");
  EXPECT_EQ(reader.proofOf(&document)->errors.size(), 1U);
  EXPECT_FALSE(reader.isBusy());
}

}  // namespace
}  // namespace warpbook::testing
