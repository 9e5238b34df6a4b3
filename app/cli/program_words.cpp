#include "cli/program_words.hpp"

#include <unistd.h>

#include <CLI/Error.hpp>
#include <algorithm>

#include "base/windows_path.hpp"
#include "text/source_text.hpp"
#include "toolchain/compiler_flags.hpp"

namespace warpbook::cli {
namespace {

// A path may stand alone, or after --pack= or -I.
std::string withLinuxPath(const std::string& word) {
  if (access(word.c_str(), F_OK) == 0) return word;
  if (startsWithDrive(word) && word.find_first_of("/\\") == std::string::npos &&
      isSourceName(word)) {
    throw CLI::ValidationError("There is no file " + word +
                               ". The shell drops the backslashes of a Windows path, unless it is "
                               "in quotes: 'C:\\Users\\me\\sum.cu'");
  }
  std::size_t start = 0;
  if (word.starts_with("--")) start = word.find('=') + 1;
  if (word.starts_with("-I") || word.starts_with("-L")) start = 2;
  const std::optional<std::string> path = fromWindowsPath(word.substr(start));
  return path ? word.substr(0, start) + *path : word;
}

}  // namespace

std::vector<std::string> takeProgram(std::vector<std::string> words,
                                     const std::vector<std::string>& commands,
                                     report::ProgramJob& program) {
  const auto end = std::ranges::find(words, "--");
  std::transform(words.begin(), end, words.begin(), withLinuxPath);
  const auto command = std::find_first_of(words.begin(), end, commands.begin(), commands.end());
  // The value of an option, such as --set NAME=VALUE, is none.
  const auto isFile = [](const std::string& word) {
    return isSourceName(word) &&
           (word.find('=') == std::string::npos || access(word.c_str(), F_OK) == 0);
  };
  const bool forWindow = command == end && std::any_of(words.begin(), end, isFile);
  const bool takesFiles =
      command != end &&
      (*command == "exec" || *command == "check" || *command == "profile" ||
       (*command == "pack" && std::any_of(command, end, [](const std::string& word) {
         return word.starts_with("--from");
       })));
  if (!forWindow && !takesFiles) return words;

  std::vector<std::string> ours;
  for (auto word = words.begin(); word != end; ++word) {
    const bool last = word + 1 == end;
    const int length = toolchain::wordsInFlag(*word, last ? "" : word[1]);
    const bool likeAFlag = word->size() > 1 && word->front() == '-' && *word != "-h" &&
                           std::isalpha(static_cast<unsigned char>((*word)[1])) != 0;
    if (length > 0 || likeAFlag) {
      program.flags.push_back(*word);
      if (length == 2 && !last) program.flags.push_back(*++word);
    } else {
      (forWindow && isFile(*word) ? program.files : ours).push_back(*word);
    }
  }
  if (end != words.end()) program.arguments.assign(end + 1, words.end());
  return ours;
}

}  // namespace warpbook::cli
