// Of an exercise's folder, only the files that are known to be safe are handed out.
#include <algorithm>
#include <regex>

#include "base/problem.hpp"
#include "classroom/pack_making/pack_making.hpp"
#include "course/markdown.hpp"
#include "text/source_text.hpp"
#include "text/toml_file.hpp"

namespace warpbook::pack_making {
namespace {

using course::Exercise;

bool isHiddenByName(const Path& file) { return file.filename().string().starts_with("hidden"); }

class ExerciseHandout {
 public:
  ExerciseHandout(const Exercise& exercise, FolderContents& files)
      : exercise_(exercise),
        files_(files),
        manifest_(readToml(exercise.folder / "exercise.toml")) {}

  void write(const program_check::Setup& setup) {
    copy(exercise_.starter.file);
    for (const auto& [name, text] : exercise_.headers) {
      copy(exercise_.folder / name);
    }
    for (const Path& file : wording::filesByLanguage(exercise_.folder, wording::kEnglish, ".md")) {
      addText(file);
    }
    exercise_.program ? addProgramTask(setup) : addJudge();
    manifest_.erase("wrong");
    manifest_.erase("points");
    manifest_.insert_or_assign("handout", true);
    // Written anew, so that no comment of the instructor's is in it.
    add("exercise.toml", (std::ostringstream() << manifest_ << '\n').str());
  }

 private:
  void add(const Path& name, std::string content) {
    files_[(exercise_.folder / name).lexically_relative(exercise_.root)] = std::move(content);
  }

  void copy(const Path& file) { add(file.lexically_relative(exercise_.folder), readBytes(file)); }

  // The task and the hints, with their images.
  void addText(const Path& file) {
    static const std::regex kOfSolution("(the )?(solution|answer|explanation)s?|.*(解答|答案|解析)",
                                        std::regex::icase);
    const std::vector<course::StepText> sections = course::readSections(file);
    std::vector<std::string> lines = split(readSource(file), '\n');
    for (std::size_t index = 1; index < sections.size(); ++index) {
      const bool isLast = index + 1 == sections.size() && !exercise_.isHandout;
      if (!isLast && !std::regex_match(sections[index].title, kOfSolution)) continue;
      lines.resize(sections[index].line - 1);
      break;
    }
    const std::string text = join(lines, "\n") + "\n";
    add(file.filename(), text);
    FolderContents images;
    addFilesIn(exercise_.folder, "", images,
               [](const Path& each) { return is_directory(each) || endingOf(each) == ".png"; });
    for (auto& [name, bytes] : images) {
      if (text.find("(" + name) != text.npos || text.find("(./" + name) != text.npos)
        add(name, std::move(bytes));
    }
  }

  void addJudge() {
    copy(exercise_.root / exercise_.judge);
    for (const auto& entry : std::filesystem::directory_iterator(exercise_.folder)) {
      const Path& file = entry.path();
      const bool isHeader = file.extension() == ".hpp" || file.extension() == ".h";
      if (isHeader && !isDraft(file) && !isHiddenByName(file)) copy(file);
    }
  }

  // With no solution and no reference, each case needs its input and its output as files.
  void addCase(const course::ProgramCase& shown, const program_check::ReadyCase& ready,
               std::size_t number, toml::table& table) {
    const Path folder = Path("handout-cases") / std::to_string(number);
    const auto freeze = [&](const std::string& key, const std::string& content) {
      add(folder / (key + ".txt"), content);
      table.insert_or_assign(key, (folder / (key + ".txt")).string());
    };
    table.erase("input");
    if (!ready.input.empty()) freeze("input", ready.input);
    freeze("expected", ready.expected);
    table.insert_or_assign("name", shown.name);
    std::ranges::for_each(shown.files, [&](const Path& file) { copy(file); });
  }

  void addProgramTask(const program_check::Setup& setup) {
    const course::ProgramTask& task = *exercise_.program;
    for (const report::SourceFile& given : task.given) {
      copy(exercise_.folder / given.name);
    }
    const auto ready = prepareCases(exercise_, answer_check::kPracticeSeed, setup);
    toml::array cases;
    std::map<std::size_t, std::int64_t> newNumbers;
    for (std::size_t index = 0; index < task.cases.size(); ++index) {
      if (task.cases[index].isHidden || task.cases[index].isOnGpu) continue;
      toml::table table = *manifest_["case"][index].as_table();
      addCase(task.cases[index], ready[index], cases.size() + 1, table);
      cases.push_back(std::move(table));
      newNumbers[index + 1] = std::ssize(cases);
    }
    toml::array goals;
    for (std::size_t index = 0; index < exercise_.goals.size(); ++index) {
      const auto number = newNumbers.find(exercise_.goals[index].inCase);
      if (number == newNumbers.end()) continue;
      toml::table table = *manifest_["goal"][index].as_table();
      table.insert_or_assign("case", number->second);
      goals.push_back(std::move(table));
    }
    manifest_.insert_or_assign("case", std::move(cases));
    manifest_.insert_or_assign("goal", std::move(goals));
    manifest_.erase("starter_fails");
  }

  const Exercise& exercise_;
  FolderContents& files_;
  toml::table manifest_;
};

}  // namespace

FolderContents handoutOf(const Path& pack, const course::Course& course,
                         const program_check::Setup& setup) {
  const auto isForStudents = [](const Path& path) {
    // Beside the exercises' folders, only the headers that their judges share.
    if (path.parent_path().filename() == "exercises" &&
        (is_directory(path) || (path.extension() != ".hpp" && path.extension() != ".h")))
      return false;
    return !isHiddenByName(path) || is_directory(path);
  };
  FolderContents files;
  for (const char* part : {"pack.toml", "assets", "exercises", "kernels", "lessons"}) {
    addFilesIn(pack / part, part, files, isForStudents);
  }
  for (const course::Lesson& lesson : course.lessons) {
    for (const Exercise& exercise : lesson.exercises) {
      if (exercise.root == pack) ExerciseHandout(exercise, files).write(setup);
    }
  }
  return files;
}

}  // namespace warpbook::pack_making
