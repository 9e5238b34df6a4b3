#include "archives/archives.hpp"
#include "base/problem.hpp"
#include "classroom/exporter/exporter.hpp"
#include "text/source_text.hpp"

namespace warpbook::exporter {

std::vector<std::string> writeAnswers(const std::vector<const course::Lesson*>& lessons,
                                      const Path& place) {
  FolderContents files;
  std::vector<std::string> ids;
  for (const course::Lesson* lesson : lessons) {
    for (const course::Exercise& exercise : lesson->exercises) {
      if (!exists(exercise.savedWork())) continue;
      SavedText answer = readSavedText(exercise.savedWork());
      if (answer.text == readSource(exercise.starter.file)) continue;
      files[exercise.answerName()] = std::move(answer.bytes);
      ids.push_back(exercise.id);
    }
  }
  if (files.empty()) throw Problem("export.no_answers", {dataFolder() / "exercises"});
  archives::writeFolderOrZip(place, files);
  return ids;
}

}  // namespace warpbook::exporter
