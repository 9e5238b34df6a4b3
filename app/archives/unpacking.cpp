#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <fstream>
#include <memory>

#include "archives/archives.hpp"
#include "archives/utf8_names.hpp"
#include "base/place_within.hpp"
#include "base/problem.hpp"
#include "text/source_text.hpp"

namespace warpbook::archives {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;
constexpr std::size_t kLongestEntryName = 1024;

class Unpacker {
 public:
  Unpacker(const Path& archive, Allowance& allowance) : file_(archive), allowance_(allowance) {
    for (const auto support :
         {archive_read_support_format_zip, archive_read_support_format_tar,
          archive_read_support_format_7zip, archive_read_support_format_rar,
          archive_read_support_format_rar5, archive_read_support_filter_gzip}) {
      support(reader_.get());
    }
    check(archive_read_open_filename(reader_.get(), file_.c_str(), kBlockBytes));
  }

  Unpacked into(const Path& folder, std::uint64_t largestKept) {
    createFolder(folder);
    archive_entry* entry = nullptr;
    while (check(archive_read_next_header(reader_.get(), &entry)) != ARCHIVE_EOF &&
           take(allowance_.entries, 1)) {
      const char* spelt = archive_entry_pathname(entry);
      const std::string name = decodeName(spelt != nullptr ? spelt : "");
      if (archive_entry_filetype(entry) == AE_IFDIR || name.ends_with('\\')) continue;
      if (archive_entry_is_encrypted(entry) != 0) throw Problem("archive.has_password", {file_});
      const bool isPlain =
          archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
      const Path place = isPlain && name.size() <= kLongestEntryName ? placeWithin(name) : Path();
      const std::uint64_t kept = isArchiveName(name) ? UINT64_MAX : largestKept;
      if (place.empty() || !write(entry, folder / place, kept)) result_.refused.push_back(name);
      if (result_.isCutShort) break;
    }
    return result_;
  }

 private:
  template <class Status>
  Status check(Status status) const {
    if (status >= ARCHIVE_WARN) return status;
    const char* words = archive_error_string(reader_.get());
    throw Problem("archive.unreadable", {file_, words != nullptr ? words : ""});
  }

  bool take(std::uint64_t& left, std::uint64_t amount) {
    result_.isCutShort |= amount > left;
    left -= std::min(left, amount);
    return !result_.isCutShort;
  }

  // False if no file can have that name.
  bool write(archive_entry* entry, const Path& wanted, std::uint64_t largestKept) {
    const auto stated =
        static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0));
    if (!take(allowance_.bytes, stated)) return true;
    std::error_code error;
    create_directories(wanted.parent_path(), error);
    if (error || (!exists(wanted, error) && error)) return false;
    const Path file = unusedName(wanted);
    std::ofstream stream(file, std::ios::binary);
    if (!stream) return false;
    if (stated <= largestKept) copyContent(stream, stated);
    stream.close();
    if (!stream) throw Problem("toolchain.disk_full", {file.parent_path()});
    if (stated > largestKept) resize_file(file, stated, error);
    if (result_.isCutShort) remove(file, error);
    const auto date = std::chrono::system_clock::from_time_t(
        std::clamp<std::time_t>(archive_entry_mtime(entry), 0, UINT32_MAX));
    last_write_time(file, std::chrono::file_clock::from_sys(date), error);
    return true;
  }

  // An archive can state a size that is not true, or none.
  void copyContent(std::ofstream& stream, std::uint64_t paidFor) {
    std::string block(kBlockBytes, '\0');
    while (true) {
      const la_ssize_t count = archive_read_data(reader_.get(), block.data(), block.size());
      if (count == 0) return;
      // Here a warning means a wrong checksum.
      check(count < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
      const std::uint64_t paid = std::min<std::uint64_t>(paidFor, count);
      paidFor -= paid;
      if (!take(allowance_.bytes, count - paid)) return;
      stream.write(block.data(), count);
    }
  }

  Utf8Names names_;
  Path file_;
  Allowance& allowance_;
  std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
  Unpacked result_;
};

}  // namespace

bool isArchiveName(const std::string& name) { return withoutArchiveEnding(name) != name; }

std::string withoutArchiveEnding(const std::string& name) {
  const std::string ending = endingOf(name);
  const std::string stem = name.substr(0, name.size() - ending.size());
  if (ending == ".gz" && endingOf(stem) == ".tar") return withoutArchiveEnding(stem);
  const auto endings = {".zip", ".tar", ".tgz", ".7z", ".rar"};
  return std::ranges::count(endings, ending) > 0 ? stem : name;
}

Unpacked unpack(const Path& archive, const Path& folder, Allowance& allowance,
                std::uint64_t largestKept) {
  return Unpacker(archive, allowance).into(folder, largestKept);
}

}  // namespace warpbook::archives
