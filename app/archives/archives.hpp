// Reads the archives that people hand in, and writes zip files.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/new_folder.hpp"

namespace warpbook::archives {

// By its ending: .zip, .tar, .tar.gz, .tgz, .7z or .rar.
bool isArchiveName(const std::string& name);
std::string withoutArchiveEnding(const std::string& name);

// What may still be unpacked. Several archives can share one.
struct Allowance {
  std::uint64_t entries = 0;
  std::uint64_t bytes = 0;
};

struct Unpacked {
  // Links, devices, and names that lead out of the folder. None of these is ever made.
  std::vector<std::string> refused;
  bool isCutShort = false;  // the allowance ran out
};

// Makes plain files, with their dates, in a folder that is new. Their names are UTF-8. A file over
// `largestKept` bytes that is no archive gets its size and no content. Throws Problem if the
// archive is damaged or has a password.
Unpacked unpack(const Path& archive, const Path& folder, Allowance& allowance,
                std::uint64_t largestKept);

// Never over a file that exists. Programs and scripts are made executable. Throws Problem.
void writeZip(const Path& file, const FolderContents& files);

// As writeNewFolder, or as writeZip if the name ends in .zip.
void writeFolderOrZip(const Path& place, const FolderContents& files);

}  // namespace warpbook::archives
