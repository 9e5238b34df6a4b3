// How long `warpbook grade` takes over a class, beside judging its files one command at a time.
//   grading [STUDENTS]     200 by default. Run it under `taskset -c 0,1` for two cores
#include <cstdio>
#include <nlohmann/json.hpp>

#include "base/cores.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

constexpr int kLimitSeconds = 600;
constexpr int kStudentsOfPeer = 10;

struct Answer {
  std::string text;
  std::string reason;
};

// Of 20 students: 12 are right, 1 loops for ever, 1 does not compile, and 6 are plausibly wrong.
Answer answerOf(int student, const course::Exercise& exercise) {
  const std::string solution = readText(exercise.solution);
  const int kind = student * 7 % 20;
  if (kind < 12) return {solution, ""};
  if (kind == 12) return {solution + "oops", "compile-error"};
  if (kind == 13) {
    const std::size_t body = solution.find('{', solution.find("__global__")) + 1;
    return {std::string(solution).insert(body, "volatile int spin = 1; while (spin) {}"),
            "endless"};
  }
  const std::vector<course::FailingAnswer> failing = exercise.failingAnswers();
  const course::FailingAnswer& answer = failing[student % failing.size()];
  return {readText(answer.file), answer.reason};
}

int measure(int students) {
  const Scratch scratch;
  // A cache of its own, so that the judges are compiled too.
  const process::Environment cold = {{"XDG_CACHE_HOME", scratch.path() / "cache"}, {"LC_ALL", "C"}};
  std::vector<const course::Exercise*> exercises;
  for (const char* id :
       {"daily-change", "bank-conflict", "transpose-in-place", "split-by-a-bit", "reuse-twice"}) {
    exercises.push_back(&builtInCourse().findExercise(id));
  }
  std::map<std::pair<std::string, std::string>, std::string> expected;
  const auto handIn = [&](const std::string& folder, int student,
                          const course::Exercise& exercise) {
    const Answer answer = answerOf(student, exercise);
    expected[{std::to_string(student), exercise.id}] = answer.reason;
    // No two texts are alike, so no cache helps.
    return scratch.write(Path(folder) / std::to_string(student) / exercise.answerName(),
                         "// " + folder + std::to_string(student) + "\n" + answer.text);
  };
  for (int student = 0; student < students; ++student) {
    for (const course::Exercise* exercise : exercises) {
      handIn("class", student, *exercise);
    }
  }

  const double started = monotonicSeconds();
  const process::Completed graded =
      process::runTool({.arguments = {product().prefix / "bin/warpbook", "grade",
                                      scratch.path() / "class", "--json"},
                        .environment = cold,
                        .streams = process::Streams::OutputKept},
                       std::chrono::hours(1));
  const double seconds = monotonicSeconds() - started;
  if (!graded.status.succeeded()) return 2;
  int unexpected = 0;
  const auto marks = nlohmann::json::parse(graded.output);
  for (const auto& student : marks.at("students")) {
    for (const auto& mark : student.at("marks")) {
      const std::string reason =
          mark.at("reason").is_null() ? "" : mark.at("reason").get<std::string>();
      const std::string& wanted = expected.at({student.at("student"), mark.at("exercise")});
      if (reason == wanted) continue;
      ++unexpected;
      std::printf("%s is not \"%s\"\n", mark.dump().c_str(), wanted.c_str());
    }
  }

  const double peerStarted = monotonicSeconds();
  for (int student = 0; student < kStudentsOfPeer; ++student) {
    for (const course::Exercise* exercise : exercises) {
      warpbook(product(), {"exercise", exercise->id, "--file", handIn("peer", student, *exercise)},
               cold);
    }
  }
  const double peer = (monotonicSeconds() - peerStarted) / kStudentsOfPeer;

  std::printf("%d students x %zu exercises on %u cores: %.0f s (the limit for 200 on two is %d)\n",
              students, exercises.size(), usableCores(), seconds, kLimitSeconds);
  std::printf(
      "a student: %.2f s; peer, `warpbook exercise` file by file: %.2f s (of %d students)\n",
      seconds / students, peer, kStudentsOfPeer);
  std::printf("marks that are not as expected: %d\n", unexpected);
  return unexpected == 0 ? 0 : 1;
}

}  // namespace
}  // namespace warpbook::testing

int main(int count, char** words) {
  const long students = count > 1 ? std::strtol(words[1], nullptr, 10) : 200;
  if (students >= 1 && students <= 5000)
    return warpbook::testing::measure(static_cast<int>(students));
  std::fputs("usage: grading [STUDENTS], from 1 to 5000\n", stderr);
  return 2;
}
