#include "classroom/class_marks/marks.hpp"

#include <algorithm>

#include "classroom/class_marks/marks_folder.hpp"
#include "report/codec.hpp"
#include "report/csv.hpp"
#include "report/json.hpp"

namespace warpbook::class_marks {

using report::codec::dump;
using report::codec::Json;

int Sheet::total() const { return static_cast<int>(std::ranges::count(marks, "", &Mark::reason)); }

std::string toCsv(const std::vector<Sheet>& sheets) {
  std::string csv = "\xEF\xBB\xBFstudent,total,out_of";
  for (const char* ending : {"", " reason"}) {
    for (const Mark& mark : sheets.front().marks) {
      csv += "," + report::textField(mark.exercise + ending);
    }
  }
  for (const Sheet& sheet : sheets) {
    csv += "\r\n" + report::textField(sheet.student) + "," + std::to_string(sheet.total()) + "," +
           std::to_string(sheet.marks.size());
    for (const Mark& mark : sheet.marks) {
      csv += mark.reason.empty() ? ",1" : ",0";
    }
    for (const Mark& mark : sheet.marks) {
      csv += "," + report::textField(mark.reason);
    }
  }
  return csv + "\r\n";
}

std::string toJson(const std::vector<Sheet>& sheets, const std::vector<std::string>& notes,
                   const std::vector<PassedOver>& ungraded) {
  Json students = Json::array();
  for (const Sheet& sheet : sheets) {
    Json marks = Json::array();
    for (const Mark& mark : sheet.marks) {
      const bool passed = mark.reason.empty();
      marks.push_back({{"exercise", mark.exercise},
                       {"verdict", passed ? "PASS" : "FAIL"},
                       {"reason", passed ? Json() : Json(mark.reason)},
                       {"file", mark.file.empty() ? Json() : Json(mark.file)},
                       {"encoding", mark.encoding.empty() ? Json() : Json(mark.encoding)}});
    }
    students.push_back({{"student", sheet.student},
                        {"total", sheet.total()},
                        {"out_of", sheet.marks.size()},
                        {"marks", marks}});
  }
  Json left = Json::array();
  for (const PassedOver& item : ungraded) {
    left.push_back({{"path", item.name}, {"reason", item.reason}});
  }
  return dump({{"format", report::kReportFormat},
               {"students", students},
               {"notes", notes},
               {"not_graded", left}},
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
                     {"score", passed ? 1 : 0},
                     {"max_score", 1},
                     {"status", passed ? "passed" : "failed"},
                     {"output", mark.feedback},
                     {"output_format", "text"}});
  }
  return dump({{"score", sheet.total()},
               {"tests", tests},
               {"extra_data", {{"format", report::kReportFormat}}}},
              2) +
         "\n";
}

}  // namespace warpbook::class_marks
