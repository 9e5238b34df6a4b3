#include "review/remarks.hpp"

#include <algorithm>

#include "course/summary.hpp"

namespace warpbook::review {

std::string Remark::describe() const {
  return file.string() + (line > 0 ? ":" + std::to_string(line) : "") + ": " + text;
}

void add(Remarks& remarks, const Remarks& more) {
  for (const Remark& remark : more) {
    if (std::ranges::count(remarks, remark.describe(), &Remark::describe) == 0)
      remarks.push_back(remark);
  }
}

std::string whyFailed(const report::Report& report, const course::Strings& say) {
  if (!report.findings.empty()) {
    const report::Finding& first = report.findings.front();
    return course::describe(first.where) + ": " + say(first.message);
  }
  if (report.error) return report.error->name + ": " + say(report.error->explanation);
  return course::verdictSummary(report, say);
}

}  // namespace warpbook::review
