// Hand-ins as they really arrive: renamed, nested, doubled, and beside other things.
#include "classroom/class_marks/grading_fixture.hpp"

namespace warpbook::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;
using ::testing::Pair;

class GradingLayouts : public Grading {
 protected:
  void handInRight(const Path& file, int hoursAgo = 0) const {
    age(scratch.write(folder() / file, solutionOf(kFirst)), hoursAgo);
  }

  void handInWrong(const Path& file, int hoursAgo = 0) const {
    age(scratch.write(folder() / file, kKernel + " {}"), hoursAgo);
  }

  static std::map<std::string, std::string> ungradedIn(const json& printed) {
    std::map<std::string, std::string> all;
    for (const json& item : printed.at("not_graded")) {
      all[item.at("path")] = item.at("reason");
    }
    return all;
  }

 private:
  void age(const Path& file, int hours) const {
    last_write_time(file, now_ - std::chrono::hours(hours));
  }

  std::filesystem::file_time_type now_ = std::filesystem::file_time_type::clock::now();
};

TEST_F(GradingLayouts, AnAnswerIsFoundUnderAnyLikelyNameAndAtAnyDepth) {
  const std::vector<std::string> files = {"answers/scale-one-line.cu",
                                          "a/b/c/d/scale-one-line.cu",
                                          "Scale-One-Line.CU",
                                          "scale-one-line (1).cu",
                                          "scale-one-line-1.cu",
                                          "scale-one-line.cu.txt",
                                          "scale-one-line.cu (2)",
                                          "scale_one_line.txt",
                                          "scale-one-line",
                                          "ScaleOneLine2.cpp",
                                          "leeann_4711_99_scale-one-line-1.cu",
                                          "张三scale one line - 副本.cu.cu",
                                          "scale-one-line/kernel.cu"};
  for (std::size_t index = 0; index < files.size(); ++index) {
    const Path student = std::to_string(10 + index);
    handInRight(student / files[index], 5);
    // None of these is an answer, though all are later.
    handIn(student, "My notes", "about/scale-one-line.txt");
    for (const char* other : {"scale-one-line.cu~", "scale-one-line.cu.bak", "rescale-one-line.cu",
                              "__MACOSX/scale-one-line.cu", "._scale-one-line.cu"}) {
      handInWrong(student / other);
    }
  }
  const json printed = json::parse(grade({"--json"}).out);
  ASSERT_EQ(printed.at("students").size(), files.size());
  for (std::size_t index = 0; index < files.size(); ++index) {
    const json& mark = printed.at("students").at(index).at("marks").at(0);
    EXPECT_EQ(mark.at("file"), files[index]);
    EXPECT_EQ(mark.at("verdict"), "PASS") << files[index];
  }
  EXPECT_EQ(printed.at("not_graded").size(), 6 * files.size());
  EXPECT_EQ(printed.at("notes"), json::array());
}

TEST_F(GradingLayouts, OfFilesThatDifferTheLatestIsGradedAndTheInstructorIsTold) {
  handInWrong("again/answers/scale-one-line.cu", 2);
  handInRight("again/answers-2/scale-one-line.cu", 1);
  handInRight("back/scale-one-line.cu", 1);
  handInWrong("back/scale-one-line (1).cu", 2);
  handInRight("same/scale-one-line.cu", 2);
  handIn("same", replaced(solutionOf(kFirst), "\n", "\r\n"), "scale-one-line-1.cu");
  handInWrong("unpacked/scale-one-line (9).cu");
  handInRight("unpacked/scale-one-line (10).cu");
  handInWrong("unpacked/scale-one-line.cu");
  handInRight("worse/scale-one-line.cu", 2);
  handInWrong("worse/new/Scale-One-Line.cu", 1);
  const Outcome outcome = grade({"--csv"});
  EXPECT_THAT(outcome.out, HasSubstr("again,1,1,1,\r\nback,1,1,1,\r\nsame,1,1,1,\r\n"
                                     "unpacked,1,1,1,\r\nworse,0,1,0,wrong-result\r\n"));
  const auto told =
      AllOf(HasSubstr("again, scale-one-line: Several files differ. The latest was graded, "
                      "\"answers-2/scale-one-line.cu\", and not \"answers/scale-one-line.cu\"."),
            HasSubstr("Based on the file names, \"scale-one-line (10).cu\" was graded"),
            Not(HasSubstr("same, scale-one-line")));
  EXPECT_THAT(outcome.err, told);
  EXPECT_THAT(readText(marks() / "grading-notes.txt"), told);
  EXPECT_THAT(
      readText(marks() / "worse/feedback.txt"),
      AllOf(HasSubstr("Several files differ"), HasSubstr("Checking new/Scale-One-Line.cu")));
}

TEST_F(GradingLayouts, AClassIsFoundInTheFolderThatUnpackingMadeAndTheRestIsListed) {
  handInRight("Homework 1/all/Ann/answers/scale-one-line.cu");
  handInWrong("Homework 1/all/Bob/scale-one-line.cu");
  for (const char* other :
       {"__MACOSX/Homework 1/all/Ann/._scale-one-line.cu", "rubric/points.txt", "roster.csv",
        "Homework 1/all/Cy.pdf", "Homework 1/all/dee_scale-one-line.cu",
        "Homework 1/all/Bob/main.cu", "Homework 1/all/Bob/daily-change.cu"}) {
    handInWrong(other);
  }
  const Outcome outcome = grade({"--json", "--exercises", kFirst});
  EXPECT_THAT(readText(marks() / "marks.csv"),
              ::testing::EndsWith("reason\nAnn,1,1,1,\nBob,0,1,0,wrong-result\n"));
  const auto ungraded = ungradedIn(json::parse(outcome.out));
  EXPECT_THAT(ungraded, ElementsAre(Pair("Homework 1/all/Bob/daily-change.cu", "not-set"),
                                    Pair("Homework 1/all/Bob/main.cu", "no-exercise"),
                                    Pair("Homework 1/all/Cy.pdf", "no-student"),
                                    Pair("Homework 1/all/dee_scale-one-line.cu", "no-student"),
                                    Pair("__MACOSX", "clutter"), Pair("roster.csv", "no-student"),
                                    Pair("rubric", "no-student")));
  for (const auto& [path, reason] : ungraded) {
    EXPECT_THAT(readText(marks() / "grading-notes.txt"), HasSubstr(path));
  }
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Cy.pdf"), HasSubstr("found in \"Homework 1/all\"")));
}

TEST_F(GradingLayouts, AClassOfOneIsNotTakenForAFolderOfStudents) {
  handInRight("Ann/answers/scale-one-line.cu");
  handInRight("Ann/answers (1)/scale-one-line.cu");
  handInRight("Ann/old/scale-one-line.cu");
  createFolder(folder() / "__MACOSX");
  EXPECT_THAT(reasons(), ElementsAre(Pair("Ann", "")));
}

TEST_F(GradingLayouts, ARegradeLeavesNoOldFeedbackAndTakesNoOutputForAStudent) {
  for (const char* student : {"ann", "bob", "cy"}) {
    handInRight(Path(student) / "scale-one-line.cu");
  }
  const Path out = folder() / "marks";
  ASSERT_EQ(grade({"--out", out}).status, 0);
  // What the first version wrote, and a student who has only their own feedback.
  copy(out, folder() / "last week", std::filesystem::copy_options::recursive);
  remove(folder() / "last week/grading-notes.txt");
  copy(out / "ann", folder() / "dee");
  const std::vector<Path> instructors = {scratch.write(out / "cy/remarks.txt", "Well done"),
                                         scratch.write(out / "eve/feedback.txt", "Come and see me"),
                                         scratch.write(out / "eve/results.json", "{\"score\": 3}")};
  remove_all(folder() / "bob");
  remove_all(folder() / "cy");

  EXPECT_THAT(reasons({"--out", out}), ElementsAre(Pair("ann", ""), Pair("dee", "missing")));
  EXPECT_FALSE(exists(out / "bob"));
  EXPECT_FALSE(exists(out / "cy/feedback.txt"));
  EXPECT_FALSE(exists(out / "cy/results.json"));
  EXPECT_TRUE(exists(out / "ann/feedback.txt"));
  EXPECT_TRUE(exists(folder() / "last week/bob/feedback.txt"));
  for (const Path& file : instructors) {
    EXPECT_TRUE(exists(file)) << file;
  }

  const json elsewhere = json::parse(grade({"--json"}).out);
  EXPECT_EQ(elsewhere.at("students").size(), 2U);
  EXPECT_THAT(ungradedIn(elsewhere),
              AllOf(Contains(Pair("marks", "output")), Contains(Key("last week"))));
}

}  // namespace
}  // namespace warpbook::testing
