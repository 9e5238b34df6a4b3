#include "classroom/class_marks/lms_names.hpp"

#include <regex>

#include "base/problem.hpp"

namespace warpbook::class_marks {
namespace {

constexpr std::size_t kLongestReceiptLine = 300;

// NAME[_LATE]_USER_FILE_OWN, where USER and FILE are numbers. A text entry has no FILE. With
// anonymous grading it begins [LATE_]anon_CODE.
std::optional<LmsName> readCanvasName(const std::string& name) {
  static const std::regex kNamed(R"((.+?)(_LATE|_late)?_(\d+)_(?:\d+_(.+)|(?:text|link)\.html))");
  static const std::regex kAnonymous(R"((LATE_)?(anon_[A-Za-z0-9]+)_\d+_(.+))");
  std::smatch parts;
  if (std::regex_match(name, parts, kAnonymous))
    return LmsName{Lms::Canvas, parts[2], parts[2], parts[3], parts[1].matched};
  if (!std::regex_match(name, parts, kNamed)) return std::nullopt;
  return LmsName{Lms::Canvas, parts[3], parts.str(1) + "_" + parts.str(3), parts[4],
                 parts[2].matched};
}

// NAME_NUMBER_assignsubmission_KIND[_], as a folder or before the file's own name.
std::optional<LmsName> readMoodleName(const std::string& name) {
  static const std::regex kName(R"((.+?_(\d+))_assignsubmission_[a-z]+(?:_(.*))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, kName)) return std::nullopt;
  return LmsName{Lms::Moodle, parts[2], parts[1], parts[3]};
}

// Both the title and the user's name may have underscores. The receipt of the attempt, which begins
// "Name: Ann Smith (asmith)", tells where the second starts.
std::string blackboardUser(const std::string& titleAndUser, const Path& receipt) {
  static const std::regex kUser(R"(.*\(([^()]+)\)\s*)");
  try {
    const std::string text = is_regular_file(receipt) ? readText(receipt) : "";
    const std::string line = text.substr(0, std::min(text.find('\n'), kLongestReceiptLine));
    std::smatch parts;
    if (std::regex_match(line, parts, kUser) && titleAndUser.ends_with("_" + parts.str(1)))
      return parts[1];
  } catch (const Problem&) {
    return titleAndUser;  // this keeps students apart, whatever their names are
  }
  return titleAndUser.substr(titleAndUser.rfind('_') + 1);
}

// TITLE_USER_attempt_YYYY-MM-DD-hh-mm-ss, then _OWN, or .txt for the receipt.
std::optional<LmsName> readBlackboardName(const Path& entry, const std::string& name) {
  static const std::regex kName(
      R"(((.+?_.+?)_attempt_(\d{4})-(\d\d)-(\d\d)-(\d\d)-(\d\d)-(\d\d))(?:_(.+)|\.txt))");
  std::smatch parts;
  if (!std::regex_match(name, parts, kName)) return std::nullopt;
  const auto number = [&](int part) { return std::stoi(parts[part]); };
  const auto date = std::chrono::year(number(3)) / number(4) / number(5);
  const std::chrono::seconds time(3600 * number(6) + 60 * number(7) + number(8));
  const std::string user = blackboardUser(parts[2], entry.parent_path() / (parts.str(1) + ".txt"));
  return LmsName{Lms::Blackboard,
                 user,
                 user,
                 parts[9],
                 false,
                 std::chrono::file_clock::from_sys(std::chrono::sys_days(date) + time)};
}

}  // namespace

std::string nameOf(Lms lms) {
  constexpr std::array kNames = {"", "canvas", "moodle", "blackboard"};
  return kNames[static_cast<std::size_t>(lms)];
}

std::optional<LmsName> readLmsName(const Path& entry, const std::string& name, bool isFolder) {
  if (std::optional<LmsName> found = readMoodleName(name); found || isFolder) return found;
  if (std::optional<LmsName> found = readBlackboardName(entry, name)) return found;
  return readCanvasName(name);
}

}  // namespace warpbook::class_marks
