// Paths as Windows writes them, and where WSL2 has those files.
#pragma once

#include <mntent.h>
#include <strings.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>

#include "base/files.hpp"

namespace warpbook {

// Whether it begins like C: does.
inline bool startsWithDrive(std::string_view text) {
  return text.size() > 1 && text[1] == ':' &&
         std::isalpha(static_cast<unsigned char>(text[0])) != 0;
}

// The rest of `path` if it lies in `folder`. Both have forward slashes, and case does not count.
inline std::optional<std::string> withinWindowsFolder(const std::string& path, std::string folder) {
  if (folder.ends_with('/')) folder.pop_back();
  if (folder.empty() || strncasecmp(path.c_str(), folder.c_str(), folder.size()) != 0 ||
      (path.size() > folder.size() && path[folder.size()] != '/'))
    return std::nullopt;
  return path.substr(folder.size());
}

// Among the mounts, a drive or a share is either the device's name or the option "path".
inline std::optional<std::string> inWindowsMount(const std::string& path, const Path& mounts) {
  FILE* table = setmntent(mounts.c_str(), "r");
  if (table == nullptr) return std::nullopt;
  std::optional<std::string> found;
  while (const mntent* mount = getmntent(table)) {
    std::string source = mount->mnt_fsname;
    for (const std::string& option : split(replaced(mount->mnt_opts, ";", ","), ',')) {
      if (option.starts_with("path=") && source == "drvfs") source = option.substr(5);
    }
    if (!startsWithDrive(source) && !source.starts_with("\\\\")) continue;
    const auto rest = withinWindowsFolder(path, replaced(source, "\\", "/"));
    if (rest && !found) found = mount->mnt_dir + *rest;
  }
  endmntent(table);
  return found;
}

// For C:\a, C:/a, \\wsl$\Ubuntu\a, \\wsl.localhost\Ubuntu\a and a mounted \\server\share\a, with or
// without the quotes that Explorer's "Copy as path" adds. Nothing for any other text.
inline std::optional<std::string> fromWindowsPath(std::string text,
                                                  const Path& mounts = "/proc/self/mounts") {
  if (text.size() > 1 && text.front() == '"' && text.back() == '"')
    text = text.substr(1, text.size() - 2);
  std::string path = replaced(text, "\\", "/");
  if (path.starts_with("//?/")) path.erase(0, 4);
  const bool onDrive = startsWithDrive(path) && (path.size() == 2 || path[2] == '/');
  if (!onDrive && !path.starts_with("//")) return std::nullopt;

  for (const std::string server : {"//wsl$", "//wsl.localhost"}) {
    const auto rest = withinWindowsFolder(path, server);
    if (!rest || rest->size() < 2) continue;
    // Another distribution's files are not in this one.
    std::string own = environmentVariable("WSL_DISTRO_NAME");
    if (own.empty()) own = rest->substr(1, rest->find('/', 1) - 1);
    const auto inside = withinWindowsFolder(*rest, "/" + own);
    return inside && inside->empty() ? "/" : inside;
  }
  if (auto mounted = inWindowsMount(path, mounts)) return mounted;
  if (!onDrive) return std::nullopt;
  const auto drive = static_cast<char>(std::tolower(static_cast<unsigned char>(path[0])));
  return std::string("/mnt/") + drive + path.substr(2);
}

}  // namespace warpbook
