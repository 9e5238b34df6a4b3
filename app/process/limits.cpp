#include "process/limits.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cctype>
#include <fstream>
#include <sstream>

#include "base/numbers.hpp"

namespace warpbook::process {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{20};
constexpr std::uint64_t kBytesOfABlock = 512;

// Places in /proc/NUMBER/stat, counted from the field after the command's name.
constexpr std::size_t kSessionField = 3;
constexpr std::size_t kThreadsField = 17;
constexpr std::size_t kResidentPagesField = 21;

struct Use {
  std::uint64_t processes = 0;
  std::uint64_t threads = 0;
  std::uint64_t memory = 0;
  std::uint64_t files = 0;
  std::uint64_t fileBytes = 0;
};

template <class Iterator = std::filesystem::directory_iterator>
void forEachIn(const Path& folder, const auto& visit) {
  std::error_code error;
  for (Iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    visit(entry->path());
  }
}

std::vector<std::string> statusFieldsOf(const Path& process) {
  const std::string text = (std::ostringstream() << std::ifstream(process / "stat").rdbuf()).str();
  const std::size_t name = text.rfind(") ");
  return name == text.npos ? std::vector<std::string>{} : split(text.substr(name + 2), ' ');
}

// A file in memory, or one that was deleted while it was open, is in no folder.
std::uint64_t bytesOfNamelessFiles(const Path& process) {
  std::uint64_t bytes = 0;
  forEachIn(process / "fd", [&](const Path& descriptor) {
    struct stat file{};
    if (stat(descriptor.c_str(), &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink == 0)
      bytes += file.st_blocks * kBytesOfABlock;
  });
  return bytes;
}

std::optional<report::Error> limitPassedBy(const Use& use) {
  if (use.processes > kMostConfinedProcesses || use.threads > kMostConfinedThreads) {
    return report::Error{"process-limit",
                         {"sandbox.process_limit",
                          {grouped(kMostConfinedProcesses), grouped(kMostConfinedThreads)}}};
  }
  if (use.memory > kMostConfinedMemory)
    return report::Error{"memory-limit", {"sandbox.memory_limit", {byteSize(kMostConfinedMemory)}}};
  if (use.files > kMostConfinedFiles || use.fileBytes > kMostConfinedFileBytes) {
    return report::Error{
        "output-limit",
        {"sandbox.file_limit", {grouped(kMostConfinedFiles), byteSize(kMostConfinedFileBytes)}}};
  }
  return std::nullopt;
}

}  // namespace

std::optional<report::Error> LimitWatch::look() {
  if (std::chrono::steady_clock::now() < nextLook_) return std::nullopt;
  Use use;
  std::set<std::string> strangers;
  forEachIn("/proc", [&](const Path& process) {
    const std::string number = process.filename();
    if (std::isdigit(static_cast<unsigned char>(number.front())) == 0 ||
        use.processes > kMostConfinedProcesses)
      return;
    const auto fields =
        strangers_.contains(number) ? std::vector<std::string>{} : statusFieldsOf(process);
    if (fields.size() <= kResidentPagesField || std::stoi(fields[kSessionField]) != session_) {
      strangers.insert(number);
      return;
    }
    ++use.processes;
    use.threads += std::stoull(fields[kThreadsField]);
    // The leader is the supervisor, a fork that shares our own memory.
    if (number == std::to_string(session_)) return;
    use.memory += std::stoull(fields[kResidentPagesField]) * sysconf(_SC_PAGESIZE);
    use.fileBytes += bytesOfNamelessFiles(process);
  });
  strangers_ = std::move(strangers);
  forEachIn<std::filesystem::recursive_directory_iterator>(folder_, [&](const Path& path) {
    struct stat file{};
    ++use.files;
    if (lstat(path.c_str(), &file) == 0) use.fileBytes += file.st_blocks * kBytesOfABlock;
  });
  nextLook_ = std::chrono::steady_clock::now() + kBetweenLooks;
  return limitPassedBy(use);
}

}  // namespace warpbook::process
