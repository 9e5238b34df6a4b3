// writeAtomically(). It follows symbolic links, refuses a read-only file, and keeps a file's
// permissions, owner and hard links. Where a new file could not keep them, the old one is
// overwritten in place, and only then can a crash leave it half written.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/files.hpp"
#include "base/links.hpp"
#include "base/problem.hpp"

namespace warpbook {
namespace {

// These return 0, or the system's error number.

int writeWhole(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) content.remove_prefix(written);
  }
  return 0;
}

int closeAfter(int descriptor, int error) {
  return close(descriptor) != 0 && error == 0 ? errno : error;
}

int overwriteFile(const Path& file, const struct stat& old, std::string_view content) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return errno;
  if (!S_ISREG(old.st_mode)) return closeAfter(descriptor, writeWhole(descriptor, content));
  // The room is taken first, so that a full disk leaves the old content whole.
  const auto size = static_cast<off_t>(content.size());
  int error = size > old.st_size ? posix_fallocate(descriptor, 0, size) : 0;
  if (error != 0) {
    return closeAfter(descriptor, ftruncate(descriptor, old.st_size) == 0 ? error : errno);
  }
  error = writeWhole(descriptor, content);
  if (error == 0 && (ftruncate(descriptor, size) != 0 || fsync(descriptor) != 0)) error = errno;
  return closeAfter(descriptor, error);
}

// `old` is null if there is no file yet.
int replaceFile(const Path& file, const struct stat* old, std::string_view content) {
  const Path draft = file.string() + "." + std::to_string(getpid()) + ".part";
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
                              old != nullptr ? old->st_mode & 0777 : 0666);
  if (descriptor < 0) return errno;
  const bool isLikeTheOld = old == nullptr || (fchown(descriptor, old->st_uid, old->st_gid) == 0 &&
                                               fchmod(descriptor, old->st_mode & 07777) == 0);
  int error = isLikeTheOld ? writeWhole(descriptor, content) : EPERM;
  if (error == 0 && fsync(descriptor) != 0) error = errno;
  error = closeAfter(descriptor, error);
  if (error == 0 && std::rename(draft.c_str(), file.c_str()) != 0) error = errno;
  if (error != 0) unlink(draft.c_str());
  return error;
}

int writeFile(const Path& file, std::string_view content) {
  struct stat old{};
  if (stat(file.c_str(), &old) != 0)
    return errno == ENOENT ? replaceFile(followLinks(file), nullptr, content) : errno;
  if (faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS) != 0) return errno;
  const bool hasAccessList = getxattr(file.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
  if (!S_ISREG(old.st_mode) || old.st_nlink > 1 || hasAccessList)
    return overwriteFile(file, old, content);
  const int error = replaceFile(followLinks(file), &old, content);
  // The folder is read-only, the file is another user's, or it is mounted by itself.
  const bool mustStay = error == EACCES || error == EPERM || error == EBUSY || error == EROFS;
  return mustStay ? overwriteFile(file, old, content) : error;
}

}  // namespace

void writeAtomically(const Path& file, std::string_view content) {
  if (const int error = writeFile(file, content); error != 0)
    throw Problem("file.unwritable", {file, std::strerror(error)});
}

}  // namespace warpbook
