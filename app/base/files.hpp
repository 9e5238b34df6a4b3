// Whole files in and out, and lines of text.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook {

using Path = std::filesystem::path;

inline constexpr std::size_t kLargestFile = std::size_t{16} << 20;

// Throws Problem.
std::string readBytes(const Path& file);

// The file's text with any byte order mark dropped and CRLF turned into LF. Throws Problem.
std::string readText(const Path& file);

// Either the whole new content is there afterwards, or the old one. A file with hard links is the
// exception, since it must be overwritten in place. Throws Problem.
void writeAtomically(const Path& file, std::string_view content);

// Throws Problem.
void createFolder(const Path& folder);

// The path, or else the first of NAME-2.EXT, NAME-3.EXT, ... that names no file.
Path unusedName(const Path& wanted);

// Whether this is hidden, or named as an editor names its drafts, backups and locks.
bool isDraft(const Path& file);

// The pieces between separators. A final empty piece is dropped.
std::vector<std::string> split(std::string_view text, char separator);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

void append(std::vector<std::string>& pieces, const std::vector<std::string>& more);

// Every occurrence of `old`, which is not empty.
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement);

// An environment variable's value; empty if it is not set.
std::string environmentVariable(const char* name);

}  // namespace warpbook
