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
constexpr std::uint64_t kReadFile = 1U << 2;
constexpr std::uint64_t kReadFolder = 1U << 3;
constexpr std::uint64_t kEveryFirstRight = (1U << 13) - 1;  // those of Linux 5.13

struct [[gnu::packed]] PathBeneath {
  std::uint64_t allowed;
  std::int32_t folder;
};

bool useLandlock(const Path& folder) {
  const std::uint64_t handled = kEveryFirstRight;
  Descriptor rules;
  rules.number = static_cast<int>(syscall(kCreateRuleset, &handled, sizeof handled, 0));
  Descriptor readable;
  readable.number = open(folder.c_str(), O_PATH | O_CLOEXEC);
  const PathBeneath rule{kReadFile | kReadFolder, readable.number};
  return rules.number >= 0 && syscall(kAddRule, rules.number, kRuleForPathBeneath, &rule, 0) == 0 &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(kRestrictSelf, rules.number, 0) == 0;
}

// Root may do this as it is, and anyone else in a user namespace of their own.
bool useChroot(const Path& folder) {
  const bool done =
      chroot(folder.c_str()) == 0 || (unshare(CLONE_NEWUSER) == 0 && chroot(folder.c_str()) == 0);
  return done && chdir("/") == 0;
}

}  // namespace

Confinement confineTo(const Path& folder) {
  if (useLandlock(folder)) return Confinement::Landlock;
  return useChroot(folder) ? Confinement::Chroot : Confinement::None;
}

}  // namespace warpbook::process
