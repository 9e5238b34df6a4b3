// A command whose output does not arrive must not look as though it had succeeded.
#include "programs/homework.hpp"

namespace warpbook::testing {
namespace {

TEST(Output, ThatCannotBeWrittenIsAnErrorWithItsCause) {
  const Homework folder;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"warpbook run runtime-basics --device sim --csv >/dev/full", "No space left on device"},
      {"warpbook run runtime-basics --device sim --json >/dev/full", "No space left on device"},
      {"warpbook list --device sim >/dev/full", "No space left on device"},
      {"warpbook exercise which-warp --hint 1 >&-", "Bad file descriptor"},
      {"ulimit -f 1; warpbook list --device sim --json >list.json", "File too large"},
      {"warpbook --version >/dev/full", "disk has room"}};
  for (const auto& [line, cause] : cases) {
    const Outcome outcome = folder.shell(line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("output could not be written"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace warpbook::testing
