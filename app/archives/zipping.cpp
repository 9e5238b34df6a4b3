#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "archives/archives.hpp"
#include "archives/utf8_names.hpp"
#include "base/problem.hpp"
#include "text/source_text.hpp"

namespace warpbook::archives {
namespace {

la_ssize_t addToString(archive* /*writer*/, void* string, const void* bytes, std::size_t count) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), count);
  return static_cast<la_ssize_t>(count);
}

}  // namespace

void writeZip(const Path& file, const FolderContents& files) {
  if (std::error_code ignored; exists(file, ignored)) throw Problem("archive.exists", {file});
  const Utf8Names names;
  std::string zip;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status >= 0) return;
    const char* words = archive_error_string(writer.get());
    throw Problem("file.unwritable", {file, words != nullptr ? words : ""});
  };
  check(archive_write_set_format_zip(writer.get()));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  check(archive_write_open(writer.get(), &zip, nullptr, addToString, nullptr));
  for (const auto& [name, content] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    const bool isProgram = content.starts_with("#!") || content.starts_with("\177ELF");
    archive_entry_set_pathname(entry.get(), decodeName(name).c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (isProgram ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    check(archive_write_header(writer.get(), entry.get()));
    check(archive_write_data(writer.get(), content.data(), content.size()));
  }
  check(archive_write_close(writer.get()));
  createFolder(absolute(file).parent_path());
  writeAtomically(file, zip);
}

void writeFolderOrZip(const Path& place, const FolderContents& files) {
  endingOf(place) == ".zip" ? writeZip(place, files) : writeNewFolder(place, files);
}

}  // namespace warpbook::archives
