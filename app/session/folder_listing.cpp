#include "session/folder_listing.hpp"

#include <algorithm>

#include "base/windows_path.hpp"
#include "base/wsl.hpp"
#include "text/source_text.hpp"

namespace warpbook::session {

FolderListing listFolder(const Path& folder) {
  FolderListing listing;
  std::error_code error;
  std::size_t seen = 0;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    listing.cutShort = ++seen > kMostListed;
    if (listing.cutShort) break;
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) continue;
    std::error_code ignored;
    if (entry->is_directory(ignored)) {
      listing.folders.push_back(name);
    } else if (isSourceName(name)) {
      listing.sources.push_back(name);
    }
  }
  if (error) listing.problem = error.message();
  std::ranges::sort(listing.folders);
  std::ranges::sort(listing.sources);
  return listing;
}

Path typedPath(std::string text, const Path& folder) {
  constexpr const char* kWrapping = " \t\r\n\"'";
  text.erase(0, text.find_first_not_of(kWrapping));
  text.erase(text.find_last_not_of(kWrapping) + 1);
  if (text == "~" || text.starts_with("~/")) text.replace(0, 1, environmentVariable("HOME"));
  text = fromWindowsPath(text).value_or(text);
  const Path path = (folder / text).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

std::vector<Path> typedPaths(const std::string& text, const Path& folder) {
  const std::vector<std::string> pieces = split(text, '"');
  const auto isBlank = [](const std::string& piece) {
    return piece.find_first_not_of(" \t\r\n") == std::string::npos;
  };
  std::vector<Path> paths;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const bool quoted = index % 2 == 1;
    if (quoted == isBlank(pieces[index])) return {typedPath(text, folder)};
    if (quoted) paths.push_back(typedPath(pieces[index], folder));
  }
  return paths.empty() ? std::vector{typedPath(text, folder)} : paths;
}

std::optional<Path> windowsUsersFolder() {
  const Path users = typedPath("C:/Users", "/");
  std::error_code ignored;
  return runningUnderWsl() && is_directory(users, ignored) ? std::optional(users) : std::nullopt;
}

}  // namespace warpbook::session
