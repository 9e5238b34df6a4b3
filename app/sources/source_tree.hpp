// A program's files and the headers that they include, and the copy of them that is compiled.
// The copy is UTF-8 whatever the originals are, and its names are plain, since nvcc hands them to
// a shell. It keeps their places relative to each other, so no #include has to be rewritten.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "report/program.hpp"

namespace warpbook::sources {

inline constexpr std::size_t kMostSourceFiles = 2000;
inline constexpr std::size_t kMostSourceBytes = std::size_t{64} << 20;

class SourceTree {
 public:
  // Reads the files. Relative names start at `folder`. The sources() of a tree on another computer,
  // if they are `brought`, stand in for the disk. `typed` is as in a ProgramJob. Throws Problem.
  SourceTree(const Path& folder, const std::vector<std::string>& files,
             const std::vector<std::string>& includeFolders,
             const std::vector<report::SourceFile>& brought = {}, report::Edits typed = {});

  // The files that were named come first, in their order.
  [[nodiscard]] const std::vector<report::SourceFile>& sources() const { return sources_; }

  // Paths of the copy, relative to the build folder.
  [[nodiscard]] std::string copyOf(std::size_t source) const;
  [[nodiscard]] std::vector<std::string> includeFolders() const;

  // The folders of the originals, for an #include whose file only the preprocessor can name.
  [[nodiscard]] std::vector<Path> originalFolders() const;

  // Whether the text occurs in this source or in any header that it leads to.
  [[nodiscard]] bool mentions(std::size_t source, std::string_view text) const;

  // Everything that the copy depends on.
  [[nodiscard]] std::string description() const;

  // Throws Problem.
  void write(const Path& buildFolder) const;

  // How paths of the copy begin, each with the user's own spelling. A longer one comes later.
  [[nodiscard]] std::map<std::string, std::string> spellings() const;

  // A tool's output, with the user's names for the files.
  [[nodiscard]] std::string withOwnNames(std::string_view text, const Path& buildFolder) const;

  // The name of the source that a compiler calls `file`; `file` itself if it is none of them.
  [[nodiscard]] std::string nameOf(const std::string& file, const Path& buildFolder) const;

 private:
  struct Place {
    Path original;  // may go through links and ".."
    Path name;
  };

  [[nodiscard]] Place namedFile(const std::string& name) const;
  [[nodiscard]] bool isFile(const Path& original) const;
  [[nodiscard]] std::string textOf(const Path& original) const;
  std::size_t add(const Place& place);
  void followIncludes(std::size_t source);

  Path folder_;
  std::map<Path, std::string> brought_;
  report::Edits typed_;
  std::vector<Place> includeFolders_;
  std::size_t named_ = 0;
  std::size_t bytes_ = 0;
  // These three go together.
  std::vector<report::SourceFile> sources_;
  std::vector<Path> originals_;
  std::vector<std::set<std::size_t>> included_;
  std::map<std::string, std::size_t> byCopy_;
  std::set<Path> spelled_;                   // every path by which a source is reached
  std::map<Path, std::string> backslashed_;  // Windows's spellings, each with the one meant
};

// A compiler's absolute name for a file, made relative to the folder that it was built in.
std::string withinBuild(const std::string& file, const Path& buildFolder);

}  // namespace warpbook::sources
