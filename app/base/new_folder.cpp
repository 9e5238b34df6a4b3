#include "base/new_folder.hpp"

#include "base/problem.hpp"

namespace warpbook {

void writeNewFolder(const Path& folder, const FolderContents& files) {
  std::error_code error;
  if (exists(folder, error) && !(is_directory(folder, error) && is_empty(folder, error)))
    throw Problem("file.folder_taken", {folder});
  createFolder(folder);
  for (const auto& [name, content] : files) {
    const Path file = folder / name;
    createFolder(file.parent_path());
    writeAtomically(file, content);
    if (content.starts_with("#!"))
      permissions(file, std::filesystem::perms::owner_exec, std::filesystem::perm_options::add,
                  error);
  }
}

std::string nameOfFolder(const Path& folder) {
  return (absolute(folder) / "").lexically_normal().parent_path().filename();
}

}  // namespace warpbook
