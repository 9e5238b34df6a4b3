#include "toolchain/build_record.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <sstream>

#include "base/cbor.hpp"
#include "base/checksum.hpp"

namespace warpbook::toolchain {
namespace {

// Some file systems keep times to 2 s, so a file this new could change again and keep its stamp.
constexpr std::time_t kSecondsToSettle = 3;

struct PathRecord {
  enum class Kind { Content, Link, Absence };

  Kind kind = Kind::Content;
  std::string path;
  std::string stamp;     // while it holds, there is no need for a closer look
  std::string expected;  // a digest, a link's target, or the absent names with slashes between
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PathRecord, kind, path, stamp, expected)

struct StoredRecord {
  std::string revision;
  std::vector<PathRecord> paths;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredRecord, revision, paths)

// Empty unless it can be trusted.
std::string settledStampOf(const Path& path) {
  struct stat status{};
  const bool settled = stat(path.c_str(), &status) == 0 &&
                       status.st_ctim.tv_sec + kSecondsToSettle < std::time(nullptr);
  return settled ? stampOf(path) : "";
}

// NVIDIA's libraries have hundreds of megabytes, so for a large one the stamp must do.
std::string digestOfFile(const Path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "missing";
  if (static_cast<std::size_t>(status.st_size) > kLargestFile) return stampOf(file);
  return checksumOf(contentOf(file)) + ((status.st_mode & S_IXUSR) != 0 ? "x" : "");
}

bool stillHolds(const PathRecord& record, const Path& folder) {
  const Path path = folder / record.path;
  if (!record.stamp.empty() && record.stamp == stampOf(path)) return true;
  std::error_code error;
  if (record.kind == PathRecord::Kind::Content) return digestOfFile(path) == record.expected;
  if (record.kind == PathRecord::Kind::Link) return read_symlink(path, error) == record.expected;
  return std::ranges::none_of(split(record.expected, '/'),
                              [&](const std::string& name) { return exists(path / name, error); });
}

// Each move of a slider reads the same record, and parsing it takes about a millisecond. The result
// lasts until this thread's next call.
const std::optional<StoredRecord>& parsedRecord(std::string_view bytes) {
  thread_local std::string lastBytes;
  thread_local std::optional<StoredRecord> last;
  if (bytes == lastBytes) return last;
  const std::optional<std::string_view> verified = verifiedBytes(bytes);
  last = verified ? fromCbor<StoredRecord>(*verified) : std::nullopt;
  lastBytes = bytes;
  return last;
}

}  // namespace

std::string stampOf(const Path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return "";
  return join({std::to_string(status.st_ino), std::to_string(status.st_size),
               std::to_string(status.st_ctim.tv_sec), std::to_string(status.st_ctim.tv_nsec)},
              " ");
}

std::string contentOf(const Path& file) {
  return (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
}

BuildRecord makeBuildRecord(const Path& folder, const Path& part, const BuildInputs& inputs) {
  using enum PathRecord::Kind;
  std::vector<PathRecord> paths;
  std::string digests;
  for (const Path& file : inputs.files) {
    paths.push_back({Content, file, settledStampOf(folder / file), digestOfFile(folder / file)});
    digests += paths.back().expected + " ";
  }
  for (const auto& [searched, names] : inputs.absent) {
    paths.push_back({Absence, searched, settledStampOf(folder / searched),
                     join({names.begin(), names.end()}, "/")});
  }
  for (const auto& made : std::filesystem::recursive_directory_iterator(folder / part)) {
    const Path name = made.path().lexically_relative(folder);
    if (made.is_symlink()) {
      paths.push_back({Link, name, "", read_symlink(made.path())});
    } else if (made.is_regular_file() && name.extension() != ".record" &&
               !inputs.files.contains(name)) {
      paths.push_back({Content, name, "", digestOfFile(made.path())});
    }
  }
  const StoredRecord stored{checksumOf(digests), std::move(paths)};
  return {stored.revision, withChecksum(toCbor(stored))};
}

std::optional<std::string> revisionIfIntact(const Path& folder, std::string_view bytes) {
  const std::optional<StoredRecord>& stored = parsedRecord(bytes);
  const auto holds = [&](const PathRecord& record) { return stillHolds(record, folder); };
  if (!stored || !std::ranges::all_of(stored->paths, holds)) return std::nullopt;
  return stored->revision;
}

}  // namespace warpbook::toolchain
