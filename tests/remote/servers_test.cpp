// --via through a real sshd and a real Slurm. The simulator's libraries play the far end's card.
#include "remote/servers.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/words.hpp"
#include "runner/remote_client.hpp"
#include "support/on_both_devices.hpp"

namespace warpbook::testing {
namespace {

using runner::RemoteClient;
using State = remote::LinkStatus::State;
using ::testing::HasSubstr;

constexpr const char* kCard = R"({"name": "Far card"})";

std::string assignmentsOf(const process::Environment& environment) {
  std::vector<std::string> words;
  for (const auto& [name, value] : environment) {
    words.push_back(join({name, value}, "="));
  }
  return joinWords(words);
}

// An edit for a card is machine code, which the stand-in cannot run.
report::Report runLesson(RemoteClient& client, const report::Edits& edits = {}) {
  const report::Device device =
      remote::chooseDevice(edits.empty() ? "gpu" : "sim", client.link().connect({}).site).device;
  report::Job job = builtInCourse().find("runtime-basics").job({}, device.kind);
  job.edits = edits;
  return client.run(job, device, std::chrono::minutes(1), {});
}

std::string sshTo(const Server& server, const std::string& options = "") {
  return "ssh -F " + (server.folder() / "config").string() + options + " lab-gpu";
}

class Ssh : public ::testing::Test {
 protected:
  void SetUp() override {
    if (const auto lack = lackOf({"sshd", "ssh"}, "openssh-server openssh-client"); !lack.empty())
      GTEST_SKIP() << lack;
    server_.emplace("sshd", [&](const Scratch& folder) {
      process::Environment environment = standInGpu(folder, kCard);
      environment["XDG_CACHE_HOME"] = environmentVariable("XDG_CACHE_HOME");
      environment["PATH"] = (product().prefix / "bin").string() + ":/usr/bin:/bin";
      folder.write("profile",
                   "echo 'Welcome to the lab {\"motd\": 1}'; printf 'Quota: 98%%'\n"
                   "echo $PPID >" +
                       (folder.path() / "session").string() + "\nexport " +
                       assignmentsOf(environment) + "\n");
    });
  }

  [[nodiscard]] std::string ssh(const std::string& options = "") const {
    return sshTo(*server_, options);
  }
  [[nodiscard]] pid_t session() const { return std::stoi(readText(server_->folder() / "session")); }

 private:
  std::optional<Server> server_;
};

TEST_F(Ssh, RunsALessonPastTheBannersWithOrWithoutATerminal) {
  for (const char* options : {"", " -tt"}) {
    const Outcome outcome =
        warpbook(product(), {"run", "runtime-basics", "--via", ssh(options), "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    const auto device = nlohmann::json::parse(outcome.out).at("device");
    EXPECT_EQ(device.at("kind"), "gpu");
    EXPECT_EQ(device.at("name"), "Far card");
    EXPECT_NE(device.at("host"), "");
  }
  const Outcome refused =
      warpbook(product(), {"run", "runtime-basics", "--via", ssh(" -l no-such-user")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("Permission denied"));
}

TEST_F(Ssh, ADroppedOrSilentLinkCostsOneRunAndTheEditComesAgain) {
  const std::string file = "kernels/vector/add.cu";
  const report::Edits edits = {
      {file, replaced(readText(product().share() / file), "a[i] + b[i]", "a[i] - b[i]")}};
  RemoteClient client(product(), {.command = ssh(), .patience = std::chrono::seconds(3)});
  for (const int signal : {SIGKILL, SIGSTOP}) {
    EXPECT_EQ(runLesson(client, edits).verifications.at(0).wrong, 5U);
    const pid_t before = session();
    kill(before, signal);
    ASSERT_TRUE(eventually([&] { return client.link().status().state == State::Failed; }));
    kill(before, SIGKILL);
    EXPECT_THAT(english()(client.link().status().problem),
                HasSubstr(signal == SIGKILL ? "has dropped" : "Nothing has come"));
  }
  EXPECT_TRUE(runLesson(client).passed());
}

class Slurm : public ::testing::Test {
 protected:
  void SetUp() override {
    if (const auto lack = lackOf({"munged", "slurmctld", "slurmd", "srun"},
                                 "munge slurmctld slurmd slurm-client");
        !lack.empty())
      GTEST_SKIP() << lack;
    product();
    server_.emplace("slurm");
    setenv("SLURM_CONF", (server_->folder() / "slurm.conf").c_str(), 1);
  }

  void TearDown() override {
    if (!server_) return;
    process::runTool({{*process::findProgram("scancel"), "--partition=gpu"}},
                     std::chrono::seconds(30));
    EXPECT_TRUE(queueBecomes(""));
  }

  static bool queueBecomes(const std::string& states) {
    const process::Command squeue{
        {*process::findProgram("squeue"), "--noheader", "--format=%t", "--sort=i"}};
    return eventually([&] {
      return replaced(process::runTool(squeue, std::chrono::seconds(30)).output, "\n", " ") ==
             states;
    });
  }

  [[nodiscard]] std::string srun(const std::string& options = "") const {
    return "srun --gres=gpu:1" + options + " env " + assignmentsOf(standInGpu(card_, kCard));
  }

 private:
  Scratch card_;
  std::optional<Server> server_;
};

TEST_F(Slurm, AWaitIsShownAndCanBeCancelledAndAnIdleGpuGoesToTheNext) {
  RemoteClient first(product(), {srun(" --ntasks=2")});
  const report::Report report = runLesson(first);
  ASSERT_TRUE(report.passed()) << summaryOf(report);
  EXPECT_EQ(report.device.name, "Far card");

  RemoteClient second(product(), {.command = srun(), .idleLimit = std::chrono::seconds(2)});
  second.link().open();
  ASSERT_TRUE(eventually(
      [&] { return second.link().status().lastWords.find("queued") != std::string::npos; }));
  ASSERT_TRUE(queueBecomes("R PD "));
  second.link().cancel();
  EXPECT_TRUE(queueBecomes("R "));

  // In a terminal, and killed outright while it waits.
  process::Process waiting(
      {.arguments = {product().prefix / "bin/warpbook", "run", "runtime-basics", "--via", srun()},
       .environment = {{"LC_ALL", "C"}}});
  std::string said;
  ASSERT_TRUE(eventually([&] {
    return (said += waiting.read({}).output).find("queued") != std::string::npos;
  })) << said;
  EXPECT_THAT(said, HasSubstr("Ctrl-C cancels"));
  kill(waiting.id(), SIGKILL);
  EXPECT_TRUE(queueBecomes("R "));

  second.link().open();
  first.link().cancel();
  EXPECT_TRUE(runLesson(second).passed());
  EXPECT_TRUE(queueBecomes(""));
  EXPECT_EQ(second.link().status().state, State::GivenBack);
  EXPECT_TRUE(second
                  .run(builtInCourse().find("runtime-basics").job({}, report.device.kind),
                       report.device, std::chrono::minutes(1), {})
                  .passed());

  const Outcome refused =
      warpbook(product(), {"run", "runtime-basics", "--via", "srun --gres=gpu:9"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("srun: error"));
}

TEST_F(Slurm, BehindALoginNodeACancelledWaitLeavesTheQueue) {
  if (const auto lack = lackOf({"sshd", "ssh"}, "openssh-server openssh-client"); !lack.empty())
    GTEST_SKIP() << lack;
  const Server login("sshd", [](const Scratch& folder) {
    folder.write(
        "profile",
        "export " + assignmentsOf({{"SLURM_CONF", environmentVariable("SLURM_CONF")},
                                   {"XDG_CACHE_HOME", environmentVariable("XDG_CACHE_HOME")},
                                   {"PATH", (product().prefix / "bin").string() + ":/usr/bin"}}));
  });
  // Quoted once more, for the login node's shell.
  const auto through = [&](const std::string& command) {
    std::vector<std::string> words = splitWords(command);
    for (std::string& word : words) {
      word = joinWords({word});
    }
    return sshTo(login) + " " + joinWords(words);
  };
  RemoteClient first(product(), {through(srun())});
  const report::Report report = runLesson(first);
  ASSERT_TRUE(report.passed()) << summaryOf(report);
  EXPECT_EQ(report.device.name, "Far card");

  RemoteClient second(product(), {through(srun())});
  second.link().open();
  ASSERT_TRUE(queueBecomes("R PD "));
  second.link().cancel();
  EXPECT_TRUE(queueBecomes("R "));
  first.link().cancel();
  EXPECT_TRUE(queueBecomes(""));

  const Outcome refused =
      warpbook(product(), {"run", "runtime-basics", "--via", through("srun --gres=gpu:9")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("srun: error"));
}

}  // namespace
}  // namespace warpbook::testing
