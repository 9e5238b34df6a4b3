// How long `warpbook grade` takes over a class's whole programs, beside a marking script that
// builds and runs each with no checks and no sandbox.
//   grading_programs [STUDENTS]     150 by default. Run it under `taskset -c 0,1` for two cores
#include <cstdio>
#include <nlohmann/json.hpp>

#include "base/cores.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

constexpr int kLimitSeconds = 900;
constexpr int kStudentsOfPeer = 10;
constexpr int kRows[] = {3, 100, 1000, 10'000, 50'000};
constexpr int kEntriesInARow = 4;

std::string matrixOf(int rows) {
  const int entries = rows * kEntriesInARow;
  std::string text = std::to_string(rows) + " " + std::to_string(entries);
  const auto addLine = [&](int count, int step, int end) {
    text += '\n';
    for (int index = 0; index < count; ++index) {
      text += std::to_string(index * step % end) + " ";
    }
  };
  addLine(rows + 1, kEntriesInARow, entries + 1);
  addLine(entries, 37, rows);
  addLine(entries, 3, 11);
  addLine(rows, 5, 7);
  return text;
}

struct Answer {
  std::string text;
  std::string reason;
};

// Of 30 students: 18 are right, 1 loops for ever, 1 does not compile, and 10 are plausibly wrong.
Answer answerOf(int student, const std::string& solution) {
  const int kind = student * 7 % 30;
  if (kind < 18) return {solution, ""};
  if (kind == 18) return {solution + "oops", "compile-error"};
  if (kind == 19)
    return {replaced(solution, "float sum = 0;", "volatile float sum = 0; while (sum == 0) {}"),
            "endless-loop"};
  if (kind < 25) return {replaced(solution, "row >= rows", "row > rows"), "out-of-bounds"};
  return {replaced(solution, "x[columns[k]]", "x[row]"), "wrong-result"};
}

int measure(int students) {
  const Scratch scratch;
  const process::Environment cold = {{"XDG_CACHE_HOME", scratch.path() / "cache"}, {"LC_ALL", "C"}};
  const std::string solution = readText(product().assets() / "examples/spmv.cu");
  const Path pack = scratch.path() / "pack";
  scratch.write(pack / "pack.toml", "format = 1\ntitle.en = 'Homework'\n");
  const Path exercise = pack / "exercises/spmv";
  scratch.write(exercise / "en.md", "## Task\n");
  scratch.write(exercise / "starter.cu", "int main() {}\n");
  scratch.write(exercise / "solution.cu", solution);
  std::string manifest = "title.en = 'spmv'\ntolerance = 1e-4\nignore_lines = ['Kernel time']\n";
  std::vector<Path> matrices;
  for (const int rows : kRows) {
    const std::string name = std::to_string(rows) + ".txt";
    matrices.push_back(scratch.write(exercise / name, matrixOf(rows)));
    manifest += replaced("[[case]]\narguments = ['NAME']\nfiles = ['NAME']\n", "NAME", name);
  }
  scratch.write(exercise / "exercise.toml", manifest);

  const auto handIn = [&](const std::string& folder, int student) {
    // No two texts are alike, so no cache helps.
    const std::string name = std::to_string(student);
    return scratch.write(Path(folder) / name / "spmv.cu",
                         "int " + folder + name + ";\n" + answerOf(student, solution).text);
  };
  for (int student = 0; student < students; ++student) {
    handIn("class", student);
  }
  const double started = monotonicSeconds();
  const process::Completed graded =
      process::runTool({.arguments = {product().prefix / "bin/warpbook", "grade",
                                      scratch.path() / "class", "--pack", pack, "--json"},
                        .environment = cold,
                        .streams = process::Streams::OutputKept},
                       std::chrono::hours(1));
  const double seconds = monotonicSeconds() - started;
  if (!graded.status.succeeded()) return 2;
  int unexpected = 0;
  const auto marks = nlohmann::json::parse(graded.output);
  for (const auto& student : marks.at("students")) {
    const auto& reason = student.at("marks").at(0).at("reason");
    const int number = std::stoi(student.at("student").get<std::string>());
    const std::string wanted = answerOf(number, solution).reason;
    if ((reason.is_null() ? "" : reason.get<std::string>()) == wanted) continue;
    ++unexpected;
    std::printf("%s is not \"%s\"\n", reason.dump().c_str(), wanted.c_str());
  }

  // Only right answers, so that the peer never waits for an endless one.
  const double peerStarted = monotonicSeconds();
  for (int student = 0; student < kStudentsOfPeer; ++student) {
    const Path file = handIn("peer", 30 * student);
    for (const Path& matrix : matrices) {
      if (warpbook(product(), {"exec", file, "--device", "sim", "--", matrix}, cold).status != 0)
        return 2;
    }
  }
  const double peer = (monotonicSeconds() - peerStarted) / kStudentsOfPeer;

  std::printf("%d students x %zu cases on %u cores: %.0f s (the limit for 150 on two is %d)\n",
              students, matrices.size(), usableCores(), seconds, kLimitSeconds);
  std::printf("a student: %.2f s; peer, `warpbook exec` case by case: %.2f s (of %d students)\n",
              seconds / students, peer, kStudentsOfPeer);
  std::printf("marks that are not as expected: %d\n", unexpected);
  return unexpected == 0 ? 0 : 1;
}

}  // namespace
}  // namespace warpbook::testing

int main(int count, char** words) {
  const long students = count > 1 ? std::strtol(words[1], nullptr, 10) : 150;
  if (students >= 1 && students <= 5000)
    return warpbook::testing::measure(static_cast<int>(students));
  std::fputs("usage: grading_programs [STUDENTS], from 1 to 5000\n", stderr);
  return 2;
}
