#include "base/files.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include "base/problem.hpp"

namespace warpbook {

std::string readBytes(const Path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw Problem("file.unreadable", {file, error.message()});
  if (size > kLargestFile)
    throw Problem("file.too_large", {file, std::to_string(kLargestFile >> 20)});
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Problem("file.unreadable", {file, std::strerror(errno)});
  return {std::istreambuf_iterator<char>(stream), {}};
}

std::string readText(const Path& file) {
  std::string text = replaced(readBytes(file), "\r\n", "\n");
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

void createFolder(const Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Problem("file.unwritable", {folder, error.message()});
}

Path unusedName(const Path& wanted) {
  Path name = wanted;
  std::error_code ignored;
  for (int number = 2; exists(symlink_status(name, ignored)); ++number) {
    name.replace_filename(wanted.stem().string() + "-" + std::to_string(number) +
                          wanted.extension().string());
  }
  return name;
}

bool isDraft(const Path& file) {
  const std::string name = file.filename();
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~');
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = text.find(separator);
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != &pieces.front()) text += separator;
    text += piece;
  }
  return text;
}

void append(std::vector<std::string>& pieces, const std::vector<std::string>& more) {
  pieces.insert(pieces.end(), more.begin(), more.end());
}

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string result;
  for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    result.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace warpbook
