#include "base/free_memory.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "base/words.hpp"

namespace warpbook {
namespace {

using ByteCount = std::optional<std::uint64_t>;

// The two versions of control groups have other names for the same things.
struct GroupFiles {
  const char* mount;
  const char* hardLimit;
  const char* otherLimit;
  const char* usage;
  const char* statisticsPrefix;
};
constexpr GroupFiles kFirstGroups{"sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                  "memory.memsw.limit_in_bytes", "memory.usage_in_bytes", "total_"};
constexpr GroupFiles kUnifiedGroups{"sys/fs/cgroup", "memory.max", "memory.high", "memory.current",
                                    ""};

// The number after a label that begins a line. With no label, the file's first; "max" is none.
ByteCount figureIn(const Path& file, const std::string& label = "") {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    std::uint64_t number = 0;
    if (line.starts_with(label) && std::istringstream(line.substr(label.size())) >> number)
      return number;
  }
  return std::nullopt;
}

void lowerToRoomIn(const Path& group, const GroupFiles& files, ByteCount& spare) {
  std::uint64_t used = figureIn(group / files.usage).value_or(0);
  // The system gives up cached files before it refuses memory.
  for (const std::string cache : {"active_file ", "inactive_file "}) {
    used -=
        std::min(used, figureIn(group / "memory.stat", files.statisticsPrefix + cache).value_or(0));
  }
  for (const char* name : {files.hardLimit, files.otherLimit}) {
    if (const ByteCount limit = figureIn(group / name))
      spare = std::min(spare.value_or(*limit), *limit - std::min(*limit, used));
  }
}

}  // namespace

std::optional<std::uint64_t> spareMemory(const Path& root) {
  ByteCount spare = figureIn(root / "proc/meminfo", "MemAvailable:");
  if (spare) *spare *= 1024;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> fields = split(line, ':');  // number, controllers, path
    if (fields.size() < 3) continue;
    if (!fields[1].empty() && std::ranges::count(split(fields[1], ','), "memory") == 0) continue;
    const GroupFiles& files = fields[1].empty() ? kUnifiedGroups : kFirstGroups;
    Path group = root / files.mount;
    lowerToRoomIn(group, files, spare);
    for (const Path& part : Path(fields[2]).relative_path()) {
      lowerToRoomIn(group /= part, files, spare);
    }
  }
  return spare;
}

}  // namespace warpbook
