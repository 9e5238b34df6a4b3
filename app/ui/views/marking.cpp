#include "ui/views/marking.hpp"

#include "diagnosis/build_advice.hpp"
#include "wording/program_summary.hpp"

namespace warpbook::ui {
namespace {

// The compiler's later errors mostly follow from its first ones.
constexpr std::size_t kMostRemarks = 8;
constexpr std::size_t kLongestRemark = 300;

int lineNow(const report::SourceLine& where, const Document& document, const std::string& ran) {
  return where.file == document.path() ? document.follow(ran, where.line) : 0;
}

}  // namespace

std::map<int, Flaw> flawsOf(const report::Report& report, const Document& document,
                            const std::string& ran, bool brief, const wording::Strings& say) {
  std::map<int, Flaw> flaws;
  // A line keeps its first message, unless that is a warning and this is an error.
  const auto mark = [&](const report::SourceLine& where, const Flaw& flaw) {
    const int line = lineNow(where, document, ran);
    if (line == 0) return;
    Flaw& kept = flaws.try_emplace(line, flaw).first->second;
    if (flaw.isError && !kept.isError) kept = flaw;
  };

  const bool refused = report.error && report.error->name == "compile-error";
  std::vector<diagnosis::Remark> remarks = diagnosis::remarksIn(
      refused ? report.error->detail : report.compilerWarnings, {{document.path()}});
  remarks.resize(std::min(remarks.size(), kMostRemarks));
  for (const diagnosis::Remark& remark : remarks) {
    mark(remark.where, {remark.isError, remark.text.substr(0, kLongestRemark)});
  }
  for (const report::Finding& finding : report.findings) {
    const bool isError = finding.isError();
    mark(finding.where, {isError, brief ? wording::titleOf(finding, say) : say(finding.message)});
  }
  for (const report::Finding& finding : report.findings) {
    if (!finding.other) continue;
    mark(*finding.other,
         {finding.isError(), say("editor.other_side", wording::titleOf(finding, say))});
  }
  if (report.error) mark(report.error->where, {true, refused ? "" : report.error->name});
  return flaws;
}

void addProof(const session::Proof* proof, const report::Report* report, Marks& marks) {
  if (proof == nullptr) return;
  if (report != nullptr && report->error && report->error->name == "compile-error") {
    marks.flaws.clear();
    marks.pointed = 0;
  }
  for (const diagnosis::Remark& error : proof->errors) {
    const int line = proof->document->follow(proof->text, error.where.line);
    if (line != 0) marks.flaws.try_emplace(line, true, error.text.substr(0, kLongestRemark));
  }
}

std::optional<std::size_t> findingOn(int line, const report::Report& report,
                                     const Document& document, const std::string& ran) {
  for (std::size_t index = 0; index < report.findings.size(); ++index) {
    const report::Finding& finding = report.findings[index];
    if (lineNow(finding.where, document, ran) == line ||
        (finding.other && lineNow(*finding.other, document, ran) == line))
      return index;
  }
  return std::nullopt;
}

const report::Slowdown* slowdownOn(int line, const session::Profile* profile,
                                   const Document& document, const std::string& ran) {
  if (profile == nullptr) return nullptr;
  for (const report::Slowdown& slowdown : profile->speed.slowdowns) {
    if (lineNow(slowdown.where, document, ran) == line) return &slowdown;
  }
  return nullptr;
}

}  // namespace warpbook::ui
