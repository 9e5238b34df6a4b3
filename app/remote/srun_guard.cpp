#include "remote/srun_guard.hpp"

#include <algorithm>
#include <filesystem>

#include "base/words.hpp"

namespace warpbook::remote {
namespace {

// Becomes the command, and ends it once its input has ended. The pause lets a job that runs finish
// by itself, so that the scheduler does not record it as cancelled.
constexpr const char* kGuardScript =
    R"(exec 3<&0; exec "$@" < <(exec 2>/dev/null; cat <&3; exec >&-; sleep 2; kill $$) 3<&-)";

auto names(const char* program) {
  return [=](const std::string& word) { return std::filesystem::path(word).filename() == program; };
}

}  // namespace

std::vector<std::string> withSrunGuard(std::vector<std::string> words) {
  if (words.size() < 3 || !names("ssh")(words.front())) return words;
  const auto srun = std::find_if(words.begin() + 2, words.end(), names("srun"));
  // A second ssh would take the quotes off once more.
  if (srun == words.end() || std::any_of(words.begin() + 1, srun, names("ssh"))) return words;
  // A word with spaces is a piece of the user's own script, such as `module load x; /bin/srun`.
  if (joinWords({*srun}) != *srun) return words;
  // The login shell, which need not be bash, splits this again.
  words.insert(srun, joinWords({"bash", "--norc", "-c", kGuardScript, "warpbook"}));
  return words;
}

}  // namespace warpbook::remote
