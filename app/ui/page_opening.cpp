#include "ui/page_opening.hpp"

#include <algorithm>

#include "base/problem.hpp"
#include "course/recording.hpp"
#include "text/source_text.hpp"

namespace warpbook::ui {
namespace {

SavedText readAsSaved(const course::Lesson& lesson, const course::Source& source) {
  try {
    return readSavedText(Path(lesson.recipe.root) / source.path);
  } catch (const Problem&) {
    // A pack's author has just moved it.
    const std::string text = join(source.lines, "\n") + "\n";
    return {text, text};
  }
}

void openSources(Page& page, Desk& desk, const Path& data) {
  const course::Lesson& lesson = *page.lesson;
  const Path folder = data.empty() ? data : saved::editsFolder(data, lesson.id);
  for (const course::Source& source : lesson.sources) {
    page.documents.push_back(&desk.open(source.path, readAsSaved(lesson, source),
                                        data.empty() ? data : folder / source.path));
  }
  if (data.empty()) return;
  for (const std::string& path : saved::editsIn(folder)) {
    if (std::ranges::count(lesson.sources, path, &course::Source::path) == 0)
      page.documents.push_back(&desk.open(path, std::nullopt, folder / path));
  }
}

}  // namespace

Page openPage(const course::Lesson& lesson, const saved::LessonProgress& saved, Desk& desk,
              const Path& data, const Desk::Warn& warn) {
  Page page{&lesson, {}, course::readRecording(lesson)};
  if (lesson.ladder) page.ladderPlan.emplace(lesson);
  openSources(page, desk, data);
  for (const Document* document : page.documents) {
    if (document->isGone()) warn({"editor.file_gone", {lesson.id, document->name()}});
  }
  for (const course::Exercise& exercise : lesson.exercises) {
    try {
      std::string solution = readSource(exercise.solution);
      Document& answer = desk.open(exercise.answerName(), readSavedText(exercise.starter.file),
                                   data.empty() ? data : exercise.savedWork());
      page.exercises.push_back({&exercise, &answer, std::move(solution)});
    } catch (const Problem& problem) {
      warn(problem.phrase());
    }
  }
  page.restore(saved);
  return page;
}

void closePage(const Page& page, Desk& desk) {
  for (const Document* document : page.documents) {
    desk.close(*document);
  }
  for (const ExercisePage& exercise : page.exercises) {
    desk.close(*exercise.answer);
  }
}

}  // namespace warpbook::ui
