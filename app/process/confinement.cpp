#include "process/confinement.hpp"

#include <sched.h>
#include <sys/prctl.h>

#include <cstdint>

#include "process/descriptor.hpp"

namespace warpbook::process {
namespace {

// From Linux's <linux/landlock.h>, which is newer than the headers that conda builds against.
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;
constexpr int kRuleForPathBeneath = 1;
constexpr std::uint64_t kExecute = 1U << 0;
constexpr std::uint64_t kWriteFile = 1U << 1;
constexpr std::uint64_t kReadFile = 1U << 2;
constexpr std::uint64_t kReadFolder = 1U << 3;
constexpr std::uint64_t kRemoveFile = 1U << 5;
constexpr std::uint64_t kMakeFile = 1U << 8;
constexpr std::uint64_t kEveryFirstRight = (1U << 13) - 1;  // those of Linux 5.13

struct [[gnu::packed]] PathBeneath {
  std::uint64_t allowed;
  std::int32_t folder;
};

bool addRules(int rules, const std::vector<Path>& paths, std::uint64_t rights) {
  for (const Path& path : paths) {
    Descriptor opened;
    opened.number = open(path.c_str(), O_PATH | O_CLOEXEC);
    std::error_code ignored;
    const std::uint64_t ofFiles = kExecute | kWriteFile | kReadFile;
    const PathBeneath rule{is_directory(path, ignored) ? rights : rights & ofFiles, opened.number};
    if (opened.number >= 0 && syscall(kAddRule, rules, kRuleForPathBeneath, &rule, 0) != 0)
      return false;
  }
  return true;
}

// Root may do this as it is, and anyone else in a user namespace of their own.
bool useChroot(const Path& folder) {
  const bool done =
      chroot(folder.c_str()) == 0 || (unshare(CLONE_NEWUSER) == 0 && chroot(folder.c_str()) == 0);
  return done && chdir("/") == 0;
}

}  // namespace

bool allowOnlyFiles(const std::vector<Path>& readable, const std::vector<Path>& writable) {
  constexpr std::uint64_t kReading = kExecute | kReadFile | kReadFolder;
  const std::uint64_t handled = kEveryFirstRight;
  Descriptor rules;
  rules.number = static_cast<int>(syscall(kCreateRuleset, &handled, sizeof handled, 0));
  return rules.number >= 0 && addRules(rules.number, readable, kReading) &&
         addRules(rules.number, writable, kReading | kWriteFile | kRemoveFile | kMakeFile) &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(kRestrictSelf, rules.number, 0) == 0;
}

Confinement confineTo(const Path& folder) {
  if (allowOnlyFiles({folder}, {})) return Confinement::Landlock;
  return useChroot(folder) ? Confinement::Chroot : Confinement::None;
}

}  // namespace warpbook::process
