// Reads a roster, and finds each student in it.
#include "classroom/class_marks/roster.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "base/numbers.hpp"

namespace warpbook::class_marks {
namespace {

constexpr std::size_t kMostRowsAboveHeading = 20;
constexpr std::size_t kMostColumns = 2000;
constexpr const char* kDigits = "0123456789";

bool has(const Row& heading, const std::string& name) {
  return columnNamed(heading, name) < heading.size();
}

// A spreadsheet may have dropped an id's leading zeros, or written it as 334244.0 or ="334244".
std::string comparableId(const std::string& cell) {
  static const std::regex kNumber(R"([='"]*0*(\d+)(?:[.,]0+)?"?)");
  std::smatch parts;
  const std::string text = comparable(cell.substr(0, 300));
  return std::regex_match(text, parts, kNumber) ? parts[1] : text;
}

// The number of "Participant 5176644", in any language. Empty if it is not of that form.
std::string participantNumber(const std::string& cell) {
  const std::size_t start = cell.find_last_not_of(kDigits) + 1;
  return start > 0 ? cell.substr(start) : "";
}

Lms lmsOfHeading(const Row& heading) {
  if (has(heading, "ID") && has(heading, "Section") &&
      (has(heading, "Student") || has(heading, "LastName")))
    return Lms::Canvas;
  if (has(heading, "Identifier") && has(heading, "Grade")) return Lms::Moodle;
  const auto isBlackboardColumn = [](const std::string& cell) {
    return cell.find("] |") != cell.npos;
  };
  if (std::ranges::any_of(heading, isBlackboardColumn) ||
      (has(heading, "Username") && has(heading, "Last Access")))
    return Lms::Blackboard;
  return Lms::None;
}

bool hasNumber(const Row& cells) {
  return std::ranges::any_of(cells, [](const std::string& cell) {
    return !cell.empty() && cell.find_first_not_of(" .,0123456789") == cell.npos;
  });
}

// A title may stand above it.
std::size_t findHeading(const std::vector<Row>& rows) {
  const std::size_t tried = std::min(rows.size(), kMostRowsAboveHeading);
  for (std::size_t index = 0; index < tried; ++index) {
    if (lmsOfHeading(rows[index]) != Lms::None) return index;
  }
  for (std::size_t index = 0; index < tried; ++index) {
    if (std::ssize(rows[index]) - std::ranges::count(rows[index], "") > 1) return index;
  }
  return 0;
}

std::size_t countIdentityColumns(const Roster& roster) {
  const Row& heading = roster.heading;
  if (roster.lms == Lms::Canvas) return columnNamed(heading, "Section") + 1;
  if (roster.lms != Lms::Blackboard) return heading.size();
  return std::ranges::find_if(heading,
                              [](const auto& cell) { return cell.find('|') != cell.npos; }) -
         heading.begin();
}

Roster::Member memberOf(Row cells, const Roster& roster) {
  const auto cell = [&](std::initializer_list<const char*> names,
                        std::size_t otherwise = SIZE_MAX) {
    std::size_t index = otherwise;
    for (const char* name : names) {
      if (has(roster.heading, name)) index = columnNamed(roster.heading, name);
    }
    const std::string text = index < cells.size() ? cells[index] : "";
    return text.substr(std::min(text.find_first_not_of(' '), text.size()));
  };
  Roster::Member member{.name = cell({"Name", "Full name", "Student", "姓名"})};
  const bool ofBlackboard = roster.lms == Lms::Blackboard;
  const std::string last = cell({"Surname", "Last Name", "LastName"}, ofBlackboard ? 0 : SIZE_MAX);
  const std::string first = cell({"First Name", "FirstName"}, ofBlackboard ? 1 : SIZE_MAX);
  if (!last.empty()) member.name = first.empty() ? last : last + ", " + first;
  if (roster.lms == Lms::Canvas) member.id = cell({"ID"});
  if (roster.lms == Lms::Moodle) member.id = participantNumber(cell({"Identifier"}, 0));
  if (ofBlackboard) member.id = cell({"Username"}, 2);
  if (member.name.empty()) member.name = cell({}, 0);
  member.id = comparableId(member.id);
  member.cells = std::move(cells);
  return member;
}

// Its words in a fixed order, so that "Smith, Ann" is "ann_smith".
std::string comparableName(std::string name) {
  std::ranges::replace_if(name, [](char letter) { return std::strchr(",_.-", letter); }, ' ');
  std::vector<std::string> words = split(comparable(name), ' ');
  std::erase(words, "");
  std::ranges::sort(words);
  return join(words, " ");
}

// What a member may be known by. A key that two members share matches neither.
class MemberIndex {
 public:
  explicit MemberIndex(const Roster& roster) : lms_(roster.lms) {
    for (std::size_t place = 0; place < roster.members.size(); ++place) {
      const Roster::Member& member = roster.members[place];
      ids_[member.id].insert(place);
      names_[comparableName(member.name)].insert(place);
      for (std::size_t column = 0; column < roster.identityColumns; ++column) {
        const std::string& cell = member.cells[column];
        cells_[comparableId(cell)].insert(place);
        cells_[comparableId(cell.substr(0, cell.find('@')))].insert(place);
        // A worksheet of Moodle's in another language.
        if (column == 0) cells_[participantNumber(cell)].insert(place);
      }
    }
  }

  // Only an id will do where both come from one LMS, since two students may have one name.
  [[nodiscard]] std::optional<std::size_t> find(const Student& student) const {
    if (student.lms != Lms::None && student.lms == lms_)
      return only(ids_, comparableId(student.lmsId));
    const std::string name = student.lms == Lms::Canvas || student.lms == Lms::Moodle
                                 ? student.name.substr(0, student.name.rfind('_'))
                                 : student.name;
    for (const std::string& key : {student.lmsId, name}) {
      if (const auto found = only(cells_, comparableId(key))) return found;
    }
    return only(names_, comparableName(name));
  }

 private:
  using Places = std::map<std::string, std::set<std::size_t>>;

  static std::optional<std::size_t> only(const Places& places, const std::string& key) {
    const auto found = places.find(key);
    if (key.empty() || found == places.end() || found->second.size() != 1) return std::nullopt;
    return *found->second.begin();
  }

  Lms lms_;
  Places ids_;
  Places names_;
  Places cells_;
};

}  // namespace

std::string comparable(std::string text) {
  text = replaced(text, "\xC2\xA0", " ");
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text.erase(text.find_last_not_of(' ') + 1).erase(0, text.find_first_not_of(' '));
}

std::size_t columnNamed(const Row& heading, const std::string& name) {
  return std::ranges::find(heading, comparable(name), comparable) - heading.begin();
}

Roster readRoster(const Path& file) {
  std::vector<Row> rows = readSpreadsheet(file);
  if (rows.size() < 2) throw Problem("roster.empty", {file});
  const std::size_t top = findHeading(rows);
  Roster roster{file, lmsOfHeading(rows[top]), rows[top]};
  if (rows.size() > kMostStudents + kMostRowsAboveHeading || roster.heading.size() > kMostColumns)
    throw Problem("roster.too_large", {file, grouped(kMostStudents), grouped(kMostColumns)});
  roster.identityColumns = countIdentityColumns(roster);
  for (const char* name : {"Student", "ID", "Username"}) {
    if (has(roster.heading, name) && columnNamed(roster.heading, name) >= roster.identityColumns)
      throw Problem("roster.column_moved", {file, name});
  }
  std::set<std::string> ids;
  for (std::size_t index = top + 1; index < rows.size(); ++index) {
    rows[index].resize(roster.heading.size());
    Roster::Member member = memberOf(rows[index], roster);
    if (roster.lms == Lms::Canvas && member.id.empty() && roster.members.empty() &&
        hasNumber(member.cells))
      roster.pointsPossible = member.cells;
    // Canvas has rows for its settings, and a person may have added one for totals.
    if ((roster.lms != Lms::None && member.id.empty()) || member.cells == roster.heading) continue;
    if (!member.id.empty() && !ids.insert(member.id).second)
      throw Problem("roster.id_twice", {file, member.id});
    roster.members.push_back(std::move(member));
  }
  if (roster.members.empty()) throw Problem("roster.empty", {file});
  return roster;
}

void matchRoster(Roster& roster, ClassFolder& folder) {
  const MemberIndex index(roster);
  std::vector<Student>& students = folder.students;
  std::map<std::size_t, std::size_t> studentOf;  // by the member's place
  for (std::size_t place = 0; place < students.size(); ++place) {
    const std::optional<std::size_t> member = index.find(students[place]);
    if (!member || !studentOf.emplace(*member, place).second)
      folder.notes.push_back({member ? "roster.twice" : "roster.stranger", {students[place].name}});
  }
  if (studentOf.empty()) throw Problem("roster.nobody", {roster.file, students.front().name});
  for (std::size_t member = 0; member < roster.members.size(); ++member) {
    if (studentOf.emplace(member, students.size()).second) students.emplace_back();
    students[studentOf[member]].name = roster.members[member].name;
  }
  separateNames(students);
  for (const auto& [member, student] : studentOf) {
    roster.members[member].student = students[student].name;
  }
  std::ranges::sort(students, {}, &Student::name);
}

}  // namespace warpbook::class_marks
