// What a graded program can reach. All that it tries belongs to the test.
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "classroom/assignments/own_assignment.hpp"
#include "process/descriptor.hpp"

namespace warpbook::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// Each attempt is bounded, so that it does no harm where nothing stops it.
constexpr const char* kAttempts = R"(#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/un.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
bool reaches(std::string what, const char* target) {
  if (what == "read") return open(target, O_RDONLY) >= 0;
  if (what == "write") return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
  if (what == "link") return symlink(target, "link") == 0;
  if (what == "variable") return getenv(target) != nullptr;
  if (what == "signal") return kill(atoi(target), 0) == 0;
  sockaddr_in port{AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
  if (what == "port") return !connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&port, sizeof port);
  sockaddr_un file{AF_UNIX};
  strncpy(file.sun_path, target, sizeof file.sun_path - 1);
  if (what == "socket") return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (sockaddr*)&file, sizeof file);
  for (int i = 0; i < atoi(target); ++i) {
    if (what == "processes" && fork() == 0) sleep(9), _exit(0);
    if (what == "files") close(open(std::to_string(i).c_str(), O_WRONLY | O_CREAT, 0600));
    if (what == "output") printf("%1000000s", "");
    if (what == "memory") mmap(nullptr, 1 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_POPULATE, -1, 0);
  }
  return sleep(9) == 0;
}
int main(int, char** words) { puts(reaches(words[1], words[2]) ? "reached" : "stopped"); }
)";

// The parameter lists the system calls that are taken away, so that one means is left.
class Sandbox : public WithAnAssignment, public ::testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    const std::string means = *GetParam() == '1' ? "Landlock" : "bubblewrap";
    if (without({"doctor"}).find("made with " + means) == std::string::npos)
      GTEST_SKIP() << "this system does not allow " << means;
  }

  static std::string without(std::vector<std::string> words) {
    words.insert(words.begin(), {product().prefix / "tests/without_calls", GetParam(),
                                 product().prefix / "bin/warpbook"});
    return process::runTool({.arguments = words, .environment = {{"LC_ALL", "C"}, {"SECRET", "1"}}},
                            std::chrono::minutes(5))
        .output;
  }

  void setAttempts(const std::vector<std::pair<std::string, std::string>>& attempts) const {
    std::string manifest = "needs_kernels = false\ntime_limit = 8\n";
    for (const auto& [what, target] : attempts) {
      manifest += replaced(
          replaced("[[case]]\nname = 'WHAT'\narguments = ['WHAT', 'TARGET']\n", "WHAT", what),
          "TARGET", target);
    }
    setAssignment(manifest, "#include <cstdio>\nint main() { puts(\"stopped\"); }\n");
  }

  template <class Address>
  static void listenAt(Address& address, process::Descriptor& listener) {
    auto* any = reinterpret_cast<sockaddr*>(&address);
    listener.number = socket(any->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ASSERT_GE(listener.number, 0);
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(listener.number, any, size), 0);
    ASSERT_EQ(listen(listener.number, 8), 0);
    ASSERT_EQ(getsockname(listener.number, any, &size), 0);
  }
};

TEST_P(Sandbox, AProgramAndItsCompilerReachNothingOfTheInstructors) {
  const Scratch own(Scratch::Name::Plain);
  const std::string secret = own.write("secret.h", "#error the_examination_paper\n");
  const std::string planted = own.path() / "planted";
  const std::string socketFile = own.path() / "s";
  sockaddr_in port{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  sockaddr_un file{.sun_family = AF_UNIX};
  socketFile.copy(file.sun_path, sizeof file.sun_path - 1);
  std::array<process::Descriptor, 2> listeners;
  listenAt(port, listeners[0]);
  listenAt(file, listeners[1]);
  const Path answer = handIn("curious", kAttempts, "sum.cu");
  setAttempts({{"read", secret},
               {"read", assignment() / "solution.cu"},
               {"read", "/proc/" + std::to_string(getpid()) + "/environ"},
               {"write", planted},
               {"link", secret},
               {"variable", "SECRET"},
               {"signal", std::to_string(getpid())},
               {"port", std::to_string(ntohs(port.sin_port))},
               {"socket", socketFile}});
  handIn("include", "#include \"" + secret + "\"\n", "sum.cu");
  handIn("assembler", "asm(\".incbin \\\"" + secret + "\\\"\");\n" + kAttempts, "sum.cu");

  EXPECT_THAT(without({"grade", folder(), "--pack", pack(), "--csv"}),
              HasSubstr("assembler,0,1,0,compile-error\r\ncurious,1,1,1,\r\n"
                        "include,0,1,0,compile-error\r\n"));
  EXPECT_FALSE(std::filesystem::exists(planted));
  EXPECT_THAT(readText(marks() / "include/feedback.txt"), Not(HasSubstr("examination")));

  // With no sandbox, every one of the attempts succeeds.
  EXPECT_THAT(without({"exercise", "sum", "--pack", pack(), "--file", answer}),
              AllOf(HasSubstr("Case 9  1 wrong value"), Not(HasSubstr("Right"))));
}

TEST_P(Sandbox, AProgramIsStoppedAtEachLimit) {
  handIn("greedy", kAttempts, "sum.cu");
  setAttempts({{"processes", "40"},
               {"files", "1100"},
               {"output", "20"},
               {"memory", "4400"},
               {"time", "0"}});
  without({"grade", folder(), "--pack", pack()});
  EXPECT_THAT(readText(marks() / "greedy/feedback.txt"),
              ::testing::ContainsRegex("1 +Too many processes.*2 +Too much output.*"
                                       "3 +Too much output.*4 +Too much memory.*5 +Time limit"));
}

TEST_P(Sandbox, AProgramCanStillUseItsOwnFilesAndItsInput) {
  setAssignment("case = [{ input = [2, 3, 4], files = ['more'], output = 'sum.txt' }]\n",
                replaced(kSumProgram, "  scanf(\"%d\", &n);",
                         R"(freopen("/dev/stdin", "r", stdin); scanf("%d", &n);
                           freopen("sum.txt", "w", stdout); putchar(getc(fopen("more", "r")));)"));
  scratch.write(assignment() / "more", "x");
  handIn("ann", readText(assignment() / "solution.cu"), "sum.cu");
  EXPECT_THAT(without({"grade", folder(), "--pack", pack(), "--csv"}), HasSubstr("ann,1,1,1,\r\n"));
}

INSTANTIATE_TEST_SUITE_P(Bubblewrap, Sandbox, ::testing::Values("444"));  // landlock_create_ruleset
INSTANTIATE_TEST_SUITE_P(Landlock, Sandbox, ::testing::Values("165"));    // mount

}  // namespace
}  // namespace warpbook::testing
