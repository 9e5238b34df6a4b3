// Makes a folder for the user, and never writes over anything.
#pragma once

#include <map>
#include <string>

#include "base/files.hpp"

namespace warpbook {

using FolderContents = std::map<std::string, std::string, std::less<>>;  // by relative path

// The folder must be new or empty. Text that starts with #! is made executable. Throws Problem.
void writeNewFolder(const Path& folder, const FolderContents& files);

// Its last part, even if it was typed as "." or with a slash at its end.
std::string nameOfFolder(const Path& folder);

}  // namespace warpbook
