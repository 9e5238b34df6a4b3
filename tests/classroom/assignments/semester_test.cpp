// From an instructor's own program to marks that their LMS imports.
#include "archives/archives.hpp"
#include "classroom/assignments/own_assignment.hpp"
#include "classroom/pack_check/own_pack.hpp"
#include "classroom/pack_making/pack_making.hpp"

namespace warpbook::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string kMark = "\xEF\xBB\xBF";

class Semester : public WithAnAssignment {
 protected:
  static Outcome succeed(const std::vector<std::string>& arguments,
                         const process::Environment& environment = {}) {
    const Outcome outcome = warpbook(product(), arguments, environment);
    EXPECT_EQ(outcome.status, 0) << join(arguments, " ") << "\n" << outcome.out << outcome.err;
    return outcome;
  }

  void append(const Path& file, const std::string& text) const {
    scratch.write(file, readText(file) + text);
  }

  // Each file's name, and then its text.
  static std::string everythingIn(const Path& folder) {
    std::string all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      all += entry.path().lexically_relative(folder).string() + "\n";
      if (entry.is_regular_file()) all += readBytes(entry.path());
    }
    return all;
  }

  [[nodiscard]] std::string marksToImport(const std::string& lms, const FolderContents& download,
                                          const std::string& roster) const {
    const Path zip = scratch.path() / (lms + ".zip");
    archives::writeZip(zip, download);
    succeed({"grade", zip, "--pack", pack(), "--roster", scratch.write(lms + ".csv", roster)});
    return readBytes(scratch.path() / (lms + "-marks/marks-to-import.csv"));
  }
};

TEST_F(Semester, ASparseProductGoesFromTheInstructorsProgramToEachLmssMarks) {
  const std::string program = readText(product().assets() / "examples/spmv.cu");
  succeed({"pack", "new", "--from", scratch.write("spmv.cu", program), pack(), "--",
           scratch.write("small.txt", "3 4\n0 2 3 4\n0 2 1 2\n1.5 2 3 4\n1 2 3\n")});
  const Path exercise = pack() / "exercises/spmv";
  EXPECT_EQ(readText(exercise / "solution.cu"), program);
  scratch.write(exercise / "empty-row.txt", "2 1\n0 0 1\n0\n71717\n5 6\n");
  append(exercise / "exercise.toml",
         "[[case]]\narguments = ['empty-row.txt']\nfiles = ['empty-row.txt']\nhidden = true\n");
  succeed({"pack", "check", pack()});
  const Path handout = scratch.path() / "handout";
  succeed({"pack", "handout", pack(), handout});
  EXPECT_THAT(everythingIn(handout), AllOf(Not(HasSubstr("x[columns[k]]")), Not(HasSubstr("71717")),
                                           Not(HasSubstr("empty-row"))));

  // Ann hands in Warpbook's zip. Bob's kernel passes his own check, and is wrong for an empty row.
  const process::Environment ann = {{"XDG_DATA_HOME", scratch.path() / "ann"}};
  const std::vector<std::string> checking = {"exercise", "spmv", "--pack", handout};
  EXPECT_THAT(succeed({"exercise", "spmv", "--pack", handout, "--start"}, ann).out,
              HasSubstr("spmv --pack"));
  EXPECT_EQ(warpbook(product(), checking, ann).status, 1);
  scratch.write("ann/warpbook/exercises/spmv.cu", replaced(program, "sum", "total"));
  succeed(checking, ann);
  succeed({"export", "answers", scratch.path() / "ann.zip", "--pack", handout}, ann);
  const std::string anns = readBytes(scratch.path() / "ann.zip");
  const std::string bobs = replaced(
      replaced(program, "  for (int k = starts[row];", "  int k = starts[row];\n  do {\n//"),
      "x[columns[k]];\n  }", "x[columns[k]];\n  } while (++k < starts[row + 1]);");
  succeed({"exercise", "spmv", "--pack", handout, "--file", scratch.write("bob.cu", bobs)});

  EXPECT_EQ(marksToImport("canvas",
                          {{"smithann_334243_394803488_ann.zip", anns},
                           {"lopezbob_LATE_334244_394803489_x-1.cu", bobs}},
                          "Student,ID,SIS Login ID,Section,Quiz (7),spmv (8),Current Score\n"
                          "    Points Possible,,,,5.00,20.00,(read only)\n"
                          "\"Lopez, Bob\",334244,bl,A,3,,60\n\"Smith, Ann\",334243,as,A,5,,100\n"
                          "\"Wu, Cy\",334245,cw,A,4,,80\n"),
            kMark +
                "Student,ID,SIS Login ID,Section,spmv (8)\r\nPoints Possible,,,,20\r\n"
                "\"Lopez, Bob\",334244,bl,A,10\r\n\"Smith, Ann\",334243,as,A,20\r\n"
                "\"Wu, Cy\",334245,cw,A,0\r\n");
  const Path canvas = scratch.path() / "canvas-marks";
  EXPECT_THAT(readText(canvas / "marks.csv"), HasSubstr("\"Wu, Cy\",0,10,0,missing"));
  EXPECT_THAT(readText(canvas / "similar-answers.txt"), HasSubstr("Smith, Ann"));
  EXPECT_THAT(everythingIn(canvas), Not(HasSubstr("empty-row")));

  EXPECT_EQ(marksToImport("moodle",
                          {{"Ann Smith_5176644_assignsubmission_file_/ann.zip", anns},
                           {"Bob López_5176645_assignsubmission_file_/x.cu", bobs}},
                          "Identifier,Full name,Status,Grade,Maximum Grade\n"
                          "Participant 5176644,Ann Smith,Submitted,,100.00\n"
                          "Participant 5176645,Bob López,Submitted,,100.00\n"
                          "Participant 5176646,Cy Wu,No submission,,100.00\n"),
            kMark +
                "Identifier,Full name,Status,Grade,Maximum Grade\r\n"
                "Participant 5176644,Ann Smith,Submitted,100,100.00\r\n"
                "Participant 5176645,Bob López,Submitted,50,100.00\r\n"
                "Participant 5176646,Cy Wu,No submission,0,100.00\r\n");

  EXPECT_EQ(marksToImport(
                "blackboard",
                {{"HW1_asmith_attempt_2026-10-14-12-00-00_ann.zip", anns},
                 {"HW1_asmith_attempt_2026-10-13-09-00-00_spmv.cu", "early"},
                 {"HW1_b_lopez_attempt_2026-10-14-12-00-00_x.cu", bobs},
                 {"HW1_b_lopez_attempt_2026-10-14-12-00-00.txt", "Name: Bob Lopez (b_lopez)\n"}},
                "Last Name\tFirst Name\tUsername\tspmv [Total Pts: 10 Score] |6646\n"
                "Lopez\tBob\tb_lopez\t\nSmith\tAnn\tasmith\t\nWu\tCy\tcwu\t\n"),
            kMark +
                "Last Name,First Name,Username,spmv [Total Pts: 10 Score] |6646\r\n"
                "Lopez,Bob,b_lopez,5\r\nSmith,Ann,asmith,10\r\nWu,Cy,cwu,0\r\n");
}

TEST_F(Semester, AKernelExercisesHandoutTellsNothingInAnyLanguageAndStillJudges) {
  const OwnPack own;
  const Path folder = own.root() / OwnPack::kExerciseFolder;
  append(folder / "en.md", "\nSECRET\n");
  scratch.write(folder / "zh.md", readText(folder / "en.md"));
  append(folder / "exercise.toml", "# SECRET\n");
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".cu" && entry.path().stem() != "starter")
      append(entry.path(), "// SECRET\n");
  }
  for (const char* other : {"hidden_cases.hpp", "solution.cu~", "notes.txt", "fr.md.bak"}) {
    scratch.write(folder / other, "// SECRET\n");
  }
  own.write(".git/HEAD", "SECRET");
  const Path handout = scratch.path() / "handout";
  succeed({"pack", "handout", own.root(), handout});
  EXPECT_THAT(everythingIn(handout), AllOf(HasSubstr("zh.md"), Not(HasSubstr("SECRET"))));
  succeed({"exercise", OwnPack::kExercise, "--pack", handout, "--file", folder / "solution.cu"});
  EXPECT_EQ(
      warpbook(product(), {"exercise", OwnPack::kExercise, "--pack", handout, "--solution"}).status,
      2);
}

TEST(Starter, HasNoKernelsBodyAndNothingOfADeviceFunction) {
  EXPECT_EQ(
      pack_making::starterOf("#define N 4\n// How.\n__device__ int f() { return '}'; }\n"
                             "struct P { int x; };\n/* So. */ __device__ void g() {}\n"
                             "// What.\n__global__ void k(P* p) { if (p) { f(); } }\n"
                             "int main() { k<<<1, N>>>(0); }\n"),
      "#define N 4\nstruct P { int x; };\n// What.\n"
      "__global__ void k(P* p) {\n  // Write this kernel.\n}\nint main() { k<<<1, N>>>(0); }\n");
}

TEST_F(Semester, AChangedCopyOfAGivenFileIsNotUsedAndBothSidesAreTold) {
  setAssignment("given = ['given.h', 'more.cu']\ncase = [{ input = [2, 3, 4] }]\n");
  scratch.write(assignment() / "given.h", "#define ONE 1\n");
  scratch.write(assignment() / "more.cu", "int more;\n");
  handIn("gus", "#include \"given.h\"\nint own = OWN;\n" + kSumProgram, "sum.cu");
  handIn("gus", "#define OWN 2\n", "given.h");
  handIn("gus", "int more;\r\n", "more.cu");
  const Outcome outcome = grade({"--pack", pack()});
  for (const std::string& told : {outcome.err, readText(marks() / "gus/feedback.txt")}) {
    EXPECT_THAT(told, AllOf(HasSubstr("\"given.h\" differs"), Not(HasSubstr("more.cu"))));
  }
}

TEST_F(Semester, AnExerciseJoinsABuiltInLesson) {
  setAssignment("case = [{ input = [2, 3, 4] }]\n");
  createFolder(pack() / "lessons/streams");
  rename(pack() / "exercises", pack() / "lessons/streams/exercises");
  const course::Course course = course::Course::read(product().share(), {pack()});
  EXPECT_EQ(course.findExercise("sum").lesson, "streams");
  EXPECT_EQ(course.find("streams").exercises.size(),
            builtInCourse().find("streams").exercises.size() + 1);
}

TEST_F(Semester, TheAutograderHoldsItsScriptsTheWholePackAndThisWarpbook) {
  setAssignment("case = [{ input = [2, 3, 4] }, { input = [1, 5], hidden = true }]\n");
  const Path zip = scratch.path() / "autograder.zip";
  succeed({"pack", "gradescope", pack(), zip, "--seed", "3"});
  archives::Allowance allowance{100'000, 1 << 30};
  const Path source = scratch.path() / "source";
  archives::unpack(zip, source, allowance, 1 << 30);
  EXPECT_EQ(readText(source / "pack/exercises/sum/solution.cu"), kSumProgram);
  EXPECT_THAT(readText(source / "setup.sh"), ::testing::StartsWith("#!"));
  EXPECT_THAT(readText(source / "run_autograder"), HasSubstr("/autograder/results"));
  EXPECT_THAT(split(readBytes(source / "grade-options"), '\0'),
              ::testing::IsSupersetOf({"--seed", "3"}));
  EXPECT_EQ(readBytes(source / "warpbook/bin/warpbook"),
            readBytes(product().prefix / "bin/warpbook"));
}

}  // namespace
}  // namespace warpbook::testing
