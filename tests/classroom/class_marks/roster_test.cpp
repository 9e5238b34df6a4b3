// Rosters as an LMS exports them, and as a spreadsheet saves them again.
#include "classroom/class_marks/roster.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using namespace class_marks;
using ::testing::HasSubstr;

const std::string kCanvas =
    "Student,ID,Section,Sum (8)\n  Points Possible,,,4.00\n\"Lee, Jo\",11,A,\n\"Lee, Jo\",12,A,\n";

class Rosters : public ::testing::Test {
 protected:
  // The student has 1 of 2 points.
  [[nodiscard]] std::string imported(const std::string& text, const Student& student,
                                     const std::string& column = "") const {
    Roster roster = readRoster(scratch.write("roster.csv", text));
    ClassFolder folder;
    folder.students = {student};
    matchRoster(roster, folder);
    std::map<std::string, double> totals;
    for (const Student& each : folder.students) {
      totals[each.name] = each.isLate ? 1 : 0;
    }
    return toImport(roster, chooseColumn(roster, column, {"sum"}), totals, 2).substr(3);
  }

  static Student studentOf(const std::string& name, Lms lms = Lms::None, const char* id = "") {
    Student student;
    student.name = name;
    student.lms = lms;
    student.lmsId = id;
    student.isLate = true;  // tells them from those whom the roster adds
    return student;
  }

  Scratch scratch;
  Student jo = studentOf("leejo_12", Lms::Canvas, "12");
};

TEST_F(Rosters, GiveTheSameMarksHoweverTheyWereSaved) {
  const std::string expected =
      "Student,ID,Section,Sum (8)\r\nPoints Possible,,,4\r\n\"Lee, Jo\",11,A,0\r\n"
      "\"Lee, Jo\",12,A,2\r\n";
  std::string wide = "\xFF\xFE";
  for (const char letter : kCanvas) {
    wide += {letter, '\0'};
  }
  const auto partedBy = [](const std::string& mark) {
    return replaced(replaced(kCanvas, ",", mark), "Lee" + mark, "Lee,");
  };
  for (const std::string& text :
       {kCanvas, "\xEF\xBB\xBF" + replaced(kCanvas, "\n", "\r\n"), replaced(kCanvas, "\n", "\r"),
        wide, partedBy("\t"), replaced(partedBy(";"), "4.00", "4,00"),
        replaced(kCanvas, "Points Possible", "满分"), "Autumn term\n\n" + kCanvas + ",,,\n"}) {
    EXPECT_EQ(imported(text, jo), expected) << text;
  }
}

TEST_F(Rosters, AnyListMatchesByACellOrANameAndStaysText) {
  const std::string list = "Name,Email\n\"Smith, Ann\",as@example.org\n=1+1,bob@example.org\n";
  for (const char* folder : {"ann_smith", "as"}) {
    EXPECT_EQ(imported(list, studentOf(folder)),
              "Name,Email,sum\r\n\"Smith, Ann\",as@example.org,1\r\n'=1+1,bob@example.org,0\r\n");
  }
}

TEST_F(Rosters, NoMarkGoesToAStudentOrAColumnThatIsOnlyLikely) {
  const auto problem = [&](const std::string& text, const Student& student, const char* column) {
    return problemOf([&] { static_cast<void>(imported(text, student, column)); });
  };
  EXPECT_THAT(problem(kCanvas, studentOf("Jo Lee"), ""), HasSubstr("No student who handed in"));
  EXPECT_THAT(problem(kCanvas, jo, "Homework"), HasSubstr("to --column: Sum (8)"));
  EXPECT_THAT(problem(replaced(kCanvas, "11", "12"), jo, ""), HasSubstr("student 12 twice"));
  EXPECT_THAT(problem("Student,Section,ID\nJo,A,12\n", jo, ""), HasSubstr("\"ID\" has been moved"));
  EXPECT_THAT(problem("Identifier,Grade,Maximum Grade\nParticipant 12,,n/a\n", jo, ""),
              HasSubstr("has no number"));
  EXPECT_THAT(problem(kCanvas + "\"Wu,13", jo, ""), HasSubstr("roster.csv:5: a quote"));
  EXPECT_THAT(problem(std::string("PK\3\4\0\0", 6), jo, ""), HasSubstr("Excel workbook"));
}

}  // namespace
}  // namespace warpbook::testing
