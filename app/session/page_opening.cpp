#include "session/page_opening.hpp"

#include <algorithm>

#include "base/problem.hpp"
#include "course/recording.hpp"
#include "text/source_text.hpp"

namespace warpbook::session {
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

void openSources(Page& page, editing::OpenDocuments& documents, const Path& data) {
  const course::Lesson& lesson = *page.lesson;
  const Path folder = data.empty() ? data : saved::editsFolder(data, lesson.id);
  for (const course::Source& source : lesson.sources) {
    page.documents.push_back(&documents.open(source.path, readAsSaved(lesson, source),
                                             data.empty() ? data : folder / source.path));
  }
  if (data.empty()) return;
  for (const std::string& path : saved::editsIn(folder)) {
    if (std::ranges::count(lesson.sources, path, &course::Source::path) == 0)
      page.documents.push_back(&documents.open(path, std::nullopt, folder / path));
  }
}

}  // namespace

Page openPage(std::shared_ptr<const course::Lesson> shared, const saved::LessonProgress& saved,
              editing::OpenDocuments& documents, const Path& data, Messages& messages) {
  const course::Lesson& lesson = *shared;
  Page page{std::move(shared), {}, course::readRecording(lesson)};
  if (lesson.ladder) page.ladderPlan.emplace(lesson);
  openSources(page, documents, data);
  for (const editing::Document* document : page.documents) {
    if (document->isGone()) messages.warn({"editor.file_gone", {lesson.id, document->name()}});
  }
  for (const course::Exercise& exercise : lesson.exercises) {
    try {
      std::string solution = exercise.isHandout ? "" : readSource(exercise.solution);
      editing::Document& answer =
          documents.open(exercise.answerName(), readSavedText(exercise.starter.file),
                         data.empty() ? data : exercise.savedWork());
      page.exercises.push_back({&exercise, &answer, std::move(solution)});
    } catch (const Problem& problem) {
      messages.warn(problem.phrase());
    }
  }
  page.restore(saved);
  return page;
}

void closePage(const Page& page, editing::OpenDocuments& documents) {
  for (const editing::Document* document : page.documents) {
    documents.close(*document);
  }
  for (const ExercisePage& exercise : page.exercises) {
    documents.close(*exercise.answer);
  }
}

}  // namespace warpbook::session
