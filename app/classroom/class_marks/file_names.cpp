#include "classroom/class_marks/file_names.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <set>
#include <string_view>

namespace warpbook::class_marks {
namespace {

bool startsWithDigit(std::string_view word) {
  return !word.empty() && std::isdigit(static_cast<unsigned char>(word.front())) != 0;
}

// In lower case. A word ends at punctuation, before a capital, and where digits or ASCII end.
std::vector<std::string> wordsOfName(std::string_view name) {
  enum class Sort { Gap, Small, Capital, Digit, Foreign };
  const auto sortOf = [](unsigned char byte) {
    if (byte >= 0x80) return Sort::Foreign;
    if (std::isdigit(byte) != 0) return Sort::Digit;
    if (std::isupper(byte) != 0) return Sort::Capital;
    return std::islower(byte) != 0 ? Sort::Small : Sort::Gap;
  };
  std::vector<std::string> words;
  Sort before = Sort::Gap;
  for (const unsigned char byte : name) {
    const Sort sort = sortOf(byte);
    const bool goesOn = sort == before || (sort == Sort::Small && before == Sort::Capital);
    before = sort;
    if (sort == Sort::Gap) continue;
    if (!goesOn) words.emplace_back();
    words.back() += static_cast<char>(sort == Sort::Capital ? std::tolower(byte) : byte);
  }
  return words;
}

// Two numbers stay apart, so that "task-1-1" is not "task-11".
void addWord(std::string& letters, const std::string& word) {
  if (!letters.empty() && startsWithDigit(word) && startsWithDigit({&letters.back(), 1}))
    letters += '-';
  letters += word;
}

std::string lettersOfId(const std::string& id) {
  std::string letters;
  for (const std::string& word : wordsOfName(id)) {
    addWord(letters, word);
  }
  return letters;
}

// "task (1).cu" is a copy of "task.cu", and not "task-1.cu".
std::string withoutBracketedNumbers(std::string name) {
  for (std::size_t open = name.find('('); open != name.npos; open = name.find('(', open + 1)) {
    const std::size_t close = name.find_first_not_of("0123456789", open + 1);
    if (close != name.npos && name[close] == ')') name.erase(open + 1, close - open - 1);
  }
  return name;
}

// The letters of every run of neighbouring words.
std::set<std::string> phrasesIn(const std::string& name) {
  const std::vector<std::string> words = wordsOfName(withoutBracketedNumbers(name));
  std::set<std::string> phrases;
  for (auto first = words.begin(); first != words.end(); ++first) {
    std::string letters;
    for (auto word = first; word != words.end(); ++word) {
      addWord(letters, *word);
      phrases.insert(letters);
    }
  }
  return phrases;
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

FileKind kindOfFile(const std::string& name) {
  if (isDraft(name)) return FileKind::Other;
  // What follows each dot, without the number of a copy: "x.cu (1).txt" has "cu" and "txt".
  std::vector<std::string> endings;
  const std::vector<std::string> pieces = split(name, '.');
  for (std::size_t index = 1; index < pieces.size(); ++index) {
    const std::vector<std::string> words = wordsOfName(pieces[index]);
    if (!std::ranges::all_of(words, startsWithDigit)) endings.push_back(words.front());
  }
  if (endings.empty()) return FileKind::OtherText;
  if (!isAmong(endings.back(), {"cu", "cuda", "txt", "text", "cuh", "cpp", "cc", "cxx", "c"}))
    return FileKind::Other;
  return std::ranges::count(endings, "cu") > 0 ? FileKind::Cuda : FileKind::OtherText;
}

std::vector<std::uint64_t> copyNumbers(const std::string& path) {
  std::vector<std::uint64_t> numbers;
  for (const std::string& word : wordsOfName(path)) {
    if (startsWithDigit(word)) numbers.push_back(std::strtoull(word.c_str(), nullptr, 10));
  }
  return numbers;
}

ExerciseNames::ExerciseNames(const course::Course& course,
                             const std::vector<const course::Exercise*>& set) {
  if (set.size() == 1 && set.front()->program) onlyProgram_ = set.front();
  for (const course::Lesson& lesson : course.lessons) {
    lessons_.push_back({lesson.id, lettersOfId(lesson.id)});
    for (const course::Exercise& exercise : lesson.exercises) {
      exercises_.push_back({exercise.id, lettersOfId(exercise.id)});
    }
  }
  std::ranges::stable_sort(exercises_, std::greater(),
                           [](const Id& each) { return each.letters.size(); });
}

std::string ExerciseNames::exerciseIn(const std::string& name) const {
  std::string stem = name.substr(0, name.find('.'));
  if (std::ranges::count(exercises_, stem, &Id::id) > 0) return stem;
  const std::set<std::string> phrases = phrasesIn(name);
  const auto found = std::ranges::find_if(
      exercises_, [&](const Id& each) { return phrases.contains(each.letters); });
  return found != exercises_.end() ? found->id : "";
}

std::string ExerciseNames::onlyProgramFor(const std::string& name) const {
  if (onlyProgram_ == nullptr) return "";
  const auto hasName = [&](const report::SourceFile& given) {
    return Path(given.name).filename() == name;
  };
  return std::ranges::any_of(onlyProgram_->program->given, hasName) ? "" : onlyProgram_->id;
}

bool ExerciseNames::namesWork(const std::string& folder) const {
  const auto isNamed = [letters = lettersOfId(folder)](const Id& each) {
    return each.letters == letters;
  };
  if (std::ranges::any_of(exercises_, isNamed) || std::ranges::any_of(lessons_, isNamed))
    return true;
  std::vector<std::string> words = wordsOfName(folder);
  std::erase_if(words, startsWithDigit);
  return !words.empty() && std::ranges::all_of(words, [](const std::string& word) {
    return isAmong(word, {"answers", "answer", "exercises", "warpbook",  "attempt", "try",
                          "version", "v",      "old",       "new",       "final",   "first",
                          "second",  "late",   "backup",    "copy",      "draft",   "src",
                          "code",    "hand",   "in",        "handin",    "hw",      "homework",
                          "lab",     "week",   "part",      "my",        "folder",  "resubmission",
                          "答案",    "作业",   "副本",      "新建文件夹"});
  });
}

}  // namespace warpbook::class_marks
