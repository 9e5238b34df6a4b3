#include <cstring>
#include <fstream>
#include <sstream>

#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "classroom/pack_making/pack_making.hpp"

namespace warpbook::pack_making {
namespace {

// Links are followed, so one that leads in a circle must come to an end.
constexpr int kDeepestFolder = 20;
constexpr std::uint64_t kLargestPackedFile = std::uint64_t{256} << 20;

// Libraries are larger than the files that readBytes takes.
std::string readLargeFile(const Path& file) {
  if (file_size(file) > kLargestPackedFile)
    throw Problem("pack.file_too_large", {file, byteSize(kLargestPackedFile)});
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Problem("file.unreadable", {file, std::strerror(errno)});
  return (std::ostringstream() << stream.rdbuf()).str();
}

}  // namespace

void addFilesIn(const Path& folder, const Path& prefix, FolderContents& files,
                const std::function<bool(const Path&)>& isWanted) {
  if (is_regular_file(folder)) files[prefix] = readLargeFile(folder);
  if (!is_directory(folder) || std::distance(prefix.begin(), prefix.end()) > kDeepestFolder) return;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!isDraft(entry.path()) && (!isWanted || isWanted(entry.path())))
      addFilesIn(entry.path(), prefix / entry.path().filename(), files, isWanted);
  }
}

}  // namespace warpbook::pack_making
