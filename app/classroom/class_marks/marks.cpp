#include "classroom/class_marks/marks.hpp"

#include <numeric>

#include "classroom/class_marks/marks_folder.hpp"
#include "classroom/class_marks/spreadsheet.hpp"
#include "report/codec.hpp"
#include "report/json.hpp"

namespace warpbook::class_marks {

using report::codec::dump;
using report::codec::Json;

namespace {

// A whole number has no point.
Json numberOf(double points) { return Json::parse(pointsAsText(points)); }

Json toJson(const std::map<std::string, Similarities>& similarities) {
  Json all = Json::array();
  for (const auto& [exercise, found] : similarities) {
    for (const Likeness& likeness : found.likenesses) {
      all.push_back({{"exercise", exercise},
                     {"students", likeness.students},
                     {"others", likeness.others},
                     {"like_solution", likeness.isToSolution},
                     {"word_for_word", likeness.isWordForWord},
                     {"share", numberOf(likeness.share)}});
    }
  }
  return all;
}

}  // namespace

double Sheet::total() const {
  return std::transform_reduce(marks.begin(), marks.end(), 0.0, std::plus(),
                               [](const Mark& mark) { return mark.earned.total(); });
}

double Sheet::outOf() const {
  return std::transform_reduce(marks.begin(), marks.end(), 0.0, std::plus(),
                               [](const Mark& mark) { return mark.worth.total(); });
}

std::string toCsv(const std::vector<Sheet>& sheets) {
  std::vector<Row> rows = {{"student", "total", "out_of"}};
  for (const char* ending : {"", " reason"}) {
    for (const Mark& mark : sheets.front().marks) {
      rows.front().push_back(mark.exercise + ending);
    }
  }
  for (const Sheet& sheet : sheets) {
    Row& row = rows.emplace_back(
        Row{sheet.student, pointsAsText(sheet.total()), pointsAsText(sheet.outOf())});
    for (const Mark& mark : sheet.marks) {
      row.push_back(pointsAsText(mark.earned.total()));
    }
    for (const Mark& mark : sheet.marks) {
      row.push_back(mark.reason);
    }
  }
  return toSpreadsheet(rows);
}

std::string toJson(const std::vector<Sheet>& sheets, const std::vector<std::string>& notes,
                   const std::vector<PassedOver>& ungraded,
                   const std::map<std::string, Similarities>& similarities) {
  Json students = Json::array();
  for (const Sheet& sheet : sheets) {
    Json marks = Json::array();
    for (const Mark& mark : sheet.marks) {
      const bool passed = mark.reason.empty();
      marks.push_back({{"exercise", mark.exercise},
                       {"verdict", passed ? "PASS" : "FAIL"},
                       {"reason", passed ? Json() : Json(mark.reason)},
                       {"file", mark.file.empty() ? Json() : Json(mark.file)},
                       {"encoding", mark.encoding.empty() ? Json() : Json(mark.encoding)},
                       {"points", numberOf(mark.earned.total())},
                       {"out_of", numberOf(mark.worth.total())},
                       {"parts",
                        {{"cases", numberOf(mark.earned.cases)},
                         {"no_findings", numberOf(mark.earned.noFindings)},
                         {"goals", numberOf(mark.earned.goals)}}}});
    }
    students.push_back({{"student", sheet.student},
                        {"total", numberOf(sheet.total())},
                        {"out_of", numberOf(sheet.outOf())},
                        {"late", sheet.isLate},
                        {"marks", marks}});
  }
  Json left = Json::array();
  for (const PassedOver& item : ungraded) {
    left.push_back({{"path", item.name}, {"reason", item.reason}});
  }
  return dump({{"format", report::kReportFormat},
               {"students", students},
               {"notes", notes},
               {"not_graded", left},
               {"similar", toJson(similarities)}},
              2);
}

std::string toFeedback(const Sheet& sheet, const std::string& heading) {
  std::string feedback = heading;
  for (const Mark& mark : sheet.marks) {
    feedback += "\n" + kRule + "\n" + mark.feedback;
  }
  return feedback;
}

std::string toResults(const Sheet& sheet) {
  Json tests = Json::array();
  for (const Mark& mark : sheet.marks) {
    const bool passed = mark.reason.empty();
    // As text, since the feedback quotes what the student wrote.
    tests.push_back({{"name", mark.exercise + ": " + mark.title},
                     {"name_format", "text"},
                     {"score", numberOf(mark.earned.total())},
                     {"max_score", numberOf(mark.worth.total())},
                     {"status", passed ? "passed" : "failed"},
                     {"output", mark.feedback},
                     {"output_format", "text"}});
  }
  return dump({{"score", numberOf(sheet.total())},
               {"tests", tests},
               {"extra_data", {{"format", report::kReportFormat}}}},
              2) +
         "\n";
}

}  // namespace warpbook::class_marks
