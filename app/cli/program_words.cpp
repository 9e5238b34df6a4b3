#include "cli/program_words.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/source_text.hpp"
#include "runner/compiler_flags.hpp"

namespace warpbook::cli {

std::vector<std::string> takeProgram(std::vector<std::string> words,
                                     const std::vector<std::string>& commands,
                                     report::ProgramJob& program) {
  const auto end = std::ranges::find(words, "--");
  const auto command = std::find_first_of(words.begin(), end, commands.begin(), commands.end());
  // The value of an option, such as --set NAME=VALUE, is none.
  const auto isFile = [](const std::string& word) {
    return isSourceName(word) &&
           (word.find('=') == std::string::npos || access(word.c_str(), F_OK) == 0);
  };
  const bool forWindow = command == end && std::any_of(words.begin(), end, isFile);
  if (!forWindow && (command == end || (*command != "exec" && *command != "check"))) return words;

  std::vector<std::string> ours;
  for (auto word = words.begin(); word != end; ++word) {
    const bool last = word + 1 == end;
    const int length = runner::wordsInFlag(*word, last ? "" : word[1]);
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
