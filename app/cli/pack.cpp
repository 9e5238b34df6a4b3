// warpbook pack new|check FOLDER
#include "course/pack.hpp"

#include <algorithm>
#include <cstdio>

#include "base/problem.hpp"
#include "base/words.hpp"
#include "classroom/pack_check/answers.hpp"
#include "classroom/pack_check/files.hpp"
#include "cli/commands.hpp"
#include "cli/print_program.hpp"
#include "cli/status_line.hpp"
#include "cli/terminal.hpp"
#include "report/codec.hpp"
#include "report/json.hpp"
#include "text/source_text.hpp"
#include "wording/summary.hpp"

#ifdef WARPBOOK_GUI
#include "ui/window.hpp"
#endif

namespace warpbook::cli {
namespace {

using pack_check::Remark;
using pack_check::Remarks;
using report::codec::Json;

// Prints each part as soon as it has been reviewed.
class Verdicts {
 public:
  Verdicts(const Context& context, Path root) : context_(context), root_(std::move(root)) {}

  void review(const std::string& part, const std::function<Remarks()>& look) {
    StatusLine line;
    line.show(context_.say("pack.checking", part));
    Remarks remarks;
    try {
      remarks = look();
    } catch (const Problem& problem) {
      remarks = {{.text = context_.say(problem.phrase())}};
    }
    line.show("");
    const bool passed = std::ranges::none_of(remarks, &Remark::isMistake);
    passed_ = passed_ && passed;
    if (!context_.arguments.json) printVerdict(passed, part);
    std::ranges::stable_partition(remarks, &Remark::isMistake);
    for (const Remark& remark : remarks) {
      tell(part, remark);
    }
    std::fflush(stdout);
  }

  ExitCode conclude(const report::Device& device) {
    if (context_.arguments.json) {
      Json notes = Json::array();
      if (const auto assumed = readInAssumedEncoding(); !assumed.empty())
        notes.push_back(shortened(context_.say(encodingNote(assumed))));
      printLine(report::codec::dump({{"format", report::kReportFormat},
                                     {"verdict", passed_ ? "PASS" : "FAIL"},
                                     {"device", report::codec::Writer{}(device)},
                                     {"remarks", remarks_},
                                     {"notes", notes}},
                                    2));
    } else {
      printLine();
      printVerdict(passed_, context_.say(passed_ ? "pack.sound" : "pack.unsound",
                                         wording::describe(device, context_.say)));
    }
    return passed_ ? Pass : Fail;
  }

 private:
  // With the pack's folder as it was typed.
  [[nodiscard]] std::string shortened(const std::string& text) const {
    return replaced(text, (root_ / "").string(), (Path(context_.arguments.folder) / "").string());
  }

  void tell(const std::string& part, const Remark& remark) {
    const std::string weight = remark.isMistake ? "mistake" : "advice";
    remarks_.push_back({{"part", part},
                        {"weight", weight},
                        {"file", shortened(remark.file)},
                        {"line", remark.line},
                        {"message", shortened(remark.text)},
                        {"detail", remark.detail}});
    if (context_.arguments.json) return;
    printRows({{context_.say("pack." + weight),
                shortened(remark.file.empty() ? remark.text : remark.describe())}},
              6);
    printToolOutput(remark.detail, 8);
  }

  const Context& context_;
  Path root_;
  bool passed_ = true;
  Json remarks_ = Json::array();
};

Remarks reviewGlyphs([[maybe_unused]] const course::Lesson& lesson,
                     [[maybe_unused]] const Context& context) {
  Remarks remarks;
#ifdef WARPBOOK_GUI
  std::vector<Path> files;
  for (std::filesystem::recursive_directory_iterator entry(lesson.folder); entry != end(entry);
       ++entry) {
    const Path& file = entry->path();
    if (isDraft(file)) {
      entry.disable_recursion_pending();
    } else if (file.extension() == ".md" || file.extension() == ".toml") {
      files.push_back(file);
    }
  }
  for (const course::Source& source : lesson.sources) {
    files.push_back(Path(lesson.recipe.root) / source.path);
  }
  for (const ui::MissingGlyph& missing : ui::findMissingGlyphs(context.layout, files)) {
    remarks.push_back(pack_check::advice(missing.file, missing.line,
                                         context.say("review.no_glyph", missing.character)));
  }
#endif
  return remarks;
}

}  // namespace

ExitCode newPack(const Context& context) {
  const std::string folder = joinWords({context.arguments.folder});
  const course::NewPack ids = course::createPack(context.layout, context.arguments.folder);
  printLine(context.say("pack.created", context.arguments.folder, ids.lesson, ids.exercise));
  printLine("  warpbook " + ids.lesson + " --pack " + folder);
  printLine("  warpbook pack check " + folder);
  return Pass;
}

ExitCode checkPack(const Context& context) {
  const Arguments& arguments = context.arguments;
  const Path root = course::findPack(arguments.folder);
  const course::Course course = course::Course::read(context.layout.share(), {root});
  const report::Device device = context.chooseDevice().device;
  runner::Runner runner(context.layout, arguments.timeLimit.value_or(pack_check::kTimeLimit),
                        context.remote.get());
  const pack_check::RunSetup setup{context.layout,
                                   runner,
                                   device,
                                   devices::simulatorDevice(context.layout),
                                   context.say,
                                   arguments.language,
                                   context.remote.get()};

  Verdicts verdicts(context, root);
  bool any = false;
  for (const course::Course::Broken& broken : course.allBroken()) {
    if (!broken.isOfPack) continue;
    any = true;
    verdicts.review(broken.id, [&]() -> Remarks { throw Problem(broken.problem); });
  }
  for (const course::Lesson& lesson : course.lessons) {
    const bool isOwnLesson = lesson.isOfPack && !lesson.isAssignment;
    any = any || isOwnLesson;
    if (isOwnLesson)
      verdicts.review(lesson.id, [&] {
        Remarks remarks = pack_check::checkFiles(lesson, context.say);
        pack_check::add(remarks, pack_check::checkTranslation(lesson, context.say));
        pack_check::add(remarks, reviewGlyphs(lesson, context));
        pack_check::add(remarks, pack_check::LessonRuns(lesson, setup).all());
        return remarks;
      });
    for (const course::Exercise& exercise : lesson.exercises) {
      if (!exercise.isOfPack) continue;
      any = true;
      verdicts.review(exercise.id, [&] {
        Remarks remarks = pack_check::checkAnswers(exercise, setup, arguments.seeds);
        if (!isOwnLesson)
          pack_check::add(remarks, pack_check::checkExerciseTranslation(exercise, context.say));
        return remarks;
      });
    }
  }
  if (!any) throw Problem("pack.not_a_pack", {arguments.folder});
  return verdicts.conclude(device);
}

}  // namespace warpbook::cli
