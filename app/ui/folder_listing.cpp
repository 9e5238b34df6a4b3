#include "ui/folder_listing.hpp"

#include <algorithm>
#include <cctype>

#include "base/source_text.hpp"

namespace warpbook::ui {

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
  constexpr const char* kWrapping = " \t\"'";
  text.erase(0, text.find_first_not_of(kWrapping));
  text.erase(text.find_last_not_of(kWrapping) + 1);
  if (text == "~" || text.starts_with("~/")) text.replace(0, 1, environmentVariable("HOME"));
  if (text.size() > 2 && text[1] == ':' && text[2] == '\\') {
    const auto drive = static_cast<char>(std::tolower(static_cast<unsigned char>(text[0])));
    text = std::string("/mnt/") + drive + replaced(text.substr(2), "\\", "/");
  }
  const Path path = (folder / text).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace warpbook::ui
