#include "toolchain/build_record.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <sstream>
#include <utility>

#include "base/wire.hpp"

namespace warpbook::toolchain {
namespace {

// Some file systems keep times to 2 s, so a file this new could change again and keep its stamp.
constexpr std::time_t kSecondsToSettle = 3;

// A seal is its own digest and the revision, then four fields for each path: one of these kinds,
// the path, a stamp that spares a closer look while it holds, and what that look must find.
constexpr const char* kContentRecord = "content";
constexpr const char* kLinkRecord = "link";
constexpr const char* kAbsenceRecord = "absent";
constexpr std::size_t kLeadingFields = 2;
constexpr std::size_t kRecordFields = 4;

std::string hashText(std::string_view text) {
  return std::to_string(std::hash<std::string_view>{}(text));
}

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
  return hashText(contentOf(file)) + ((status.st_mode & S_IXUSR) != 0 ? "x" : "");
}

bool stillHolds(const std::string& kind, const Path& path, const std::string& expected) {
  std::error_code error;
  if (kind == kContentRecord) return digestOfFile(path) == expected;
  if (kind == kLinkRecord) return read_symlink(path, error) == expected;
  return std::ranges::none_of(split(expected, '/'),
                              [&](const std::string& name) { return exists(path / name, error); });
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
  wire::Message fields(kLeadingFields);
  std::string digests;
  for (const Path& file : inputs.files) {
    append(fields,
           {kContentRecord, file, settledStampOf(folder / file), digestOfFile(folder / file)});
    digests += fields.back() + " ";
  }
  for (const auto& [searched, names] : inputs.absent) {
    append(fields, {kAbsenceRecord, searched, settledStampOf(folder / searched),
                    join({names.begin(), names.end()}, "/")});
  }
  for (const auto& made : std::filesystem::recursive_directory_iterator(folder / part)) {
    const Path name = made.path().lexically_relative(folder);
    if (made.is_symlink()) {
      append(fields, {kLinkRecord, name, "", read_symlink(made.path())});
    } else if (made.is_regular_file() && name.extension() != ".record" &&
               !inputs.files.contains(name)) {
      append(fields, {kContentRecord, name, "", digestOfFile(made.path())});
    }
  }
  fields[1] = hashText(digests);
  fields[0] = hashText(wire::pack(fields));
  return {fields[1], wire::pack(fields)};
}

std::optional<std::string> revisionIfIntact(const Path& folder, std::string_view bytes) {
  wire::Message fields = wire::unpack(bytes).value_or(wire::Message{});
  if (fields.size() % kRecordFields != kLeadingFields) return std::nullopt;
  const std::string ownDigest = std::exchange(fields[0], "");
  if (ownDigest != hashText(wire::pack(fields))) return std::nullopt;
  for (std::size_t record = kLeadingFields; record < fields.size(); record += kRecordFields) {
    const Path path = folder / fields[record + 1];
    const std::string& stamp = fields[record + 2];
    const bool untouched = !stamp.empty() && stamp == stampOf(path);
    if (!untouched && !stillHolds(fields[record], path, fields[record + 3])) return std::nullopt;
  }
  return fields[1];
}

}  // namespace warpbook::toolchain
