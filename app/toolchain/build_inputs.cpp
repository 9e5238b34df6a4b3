#include "toolchain/build_inputs.hpp"

#include <algorithm>

#include "lexer/includes.hpp"

namespace warpbook::toolchain {
namespace {

// From the manuals of GCC and ld, and from nvcc.profile.
constexpr const char* kSearchPathVariables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                                "LIBRARY_PATH", "COMPILER_PATH"};
constexpr const char* kOtherToolVariables[] = {
    "GCC_EXEC_PREFIX", "SOURCE_DATE_EPOCH", "LD_RUN_PATH", "LDEMULATION",  "GNUTARGET",
    "INCLUDES",        "SYSTEM_INCLUDES",   "LIBRARIES",   "CUDAFE_FLAGS", "PTXAS_FLAGS",
    "NVVM_FLAGS",      "NVLINK_FLAGS",      "OCG_FLAGS"};

// The words of a makefile's rule after its target.
std::vector<std::string> prerequisitesIn(std::string_view rule) {
  rule.remove_prefix(std::min(rule.find(':'), rule.size() - 1) + 1);
  std::vector<std::string> words(1);
  for (; !rule.empty(); rule.remove_prefix(1)) {
    if (rule.starts_with("\\ ") || rule.starts_with("\\#") || rule.starts_with("$$")) {
      rule.remove_prefix(1);
      words.back() += rule.front();
    } else if (rule.front() == ' ' || rule.front() == '\n' || rule.starts_with("\\\n")) {
      words.emplace_back();
    } else {
      words.back() += rule.front();
    }
  }
  std::erase(words, "");
  return words;
}

// Those that do not exist too, since they may tomorrow.
std::set<Path> headerFoldersOf(const Toolchain& toolchain,
                               const std::vector<std::string>& hostFlags, const Path& folder,
                               const BuildOptions& options) {
  std::vector<std::string> command = {toolchain.hostCompiler};
  append(command, hostFlags);
  append(command, {"-w", "-x", "c++", "-E", "-v", "-o", "/dev/null", "/dev/null"});
  constexpr std::string_view kIgnored = "ignoring nonexistent directory \"";
  std::set<Path> folders = {toolchain.headers, toolchain.headers / "cccl"};
  bool inList = false;
  for (const std::string& line : split(runCompiler(command, folder, options), '\n')) {
    if (line.starts_with(kIgnored))
      folders.insert(line.substr(kIgnored.size(), line.size() - kIgnored.size() - 1));
    if (inList && line.starts_with(' ')) folders.insert(line.substr(1));
    inList = line.ends_with("search starts here:") || (inList && line.starts_with(' '));
  }
  return folders;
}

// Notes the first part of the path that is not there, if any.
void addAbsence(const Path& folder, const Path& path, BuildInputs& inputs) {
  Path reached = path;
  std::error_code error;
  while (reached.has_relative_path() && !exists(folder / reached.parent_path(), error)) {
    reached = reached.parent_path();
  }
  if (!exists(folder / reached, error))
    inputs.absent[reached.parent_path()].insert(reached.filename());
}

// A header that is asked about and not found is in no list of dependencies.
void addNamesAskedAbout(const std::string& text, std::set<Path>& names) {
  for (const lexer::Include& header : lexer::headersAskedAboutIn(text)) {
    names.emplace(header.name);
  }
}

// Any name by which a file may have been included could come to mean another: in any folder of the
// search, or beside a file of the user's that includes it.
void addShadows(const Toolchain& toolchain, const std::set<Path>& files, std::set<Path> searched,
                const Path& folder, BuildInputs& inputs) {
  std::set<std::string> starts;
  for (const Path& each : searched) {
    std::error_code error;
    starts.insert({each / "", weakly_canonical(folder / each, error) / ""});
  }
  const std::string toolkit = toolchain.nvcc.parent_path().parent_path() / "";
  std::set<Path> names;
  for (const Path& file : files) {
    const std::string& text = file.native();
    if (file.is_relative()) names.insert(file);
    for (const std::string& start : starts) {
      if (text.starts_with(start)) names.insert(text.substr(start.size()));
    }
    if (text.starts_with(toolkit) || text.starts_with("/usr/")) continue;
    searched.insert(file.parent_path());
    addNamesAskedAbout(contentOf(folder / file), names);
  }
  for (const Path& each : searched) {
    for (const Path& name : names) {
      addAbsence(folder, each / name, inputs);
    }
  }
}

}  // namespace

process::Environment compilerVariables() {
  process::Environment variables;
  for (const char* name : kSearchPathVariables) {
    const std::string list = environmentVariable(name);
    if (list.empty()) continue;
    std::vector<std::string> folders = split(list + ":", ':');
    for (std::string& folder : folders) {
      folder = std::filesystem::absolute(folder.empty() ? "." : folder);
    }
    variables[name] = join(folders, ":");
  }
  for (const char* name : kOtherToolVariables) {
    variables[name] = environmentVariable(name);
  }
  return variables;
}

void addCompiledFiles(const Toolchain& toolchain, const std::vector<std::string>& hostFlags,
                      const Path& folder, const BuildOptions& options, BuildInputs& inputs) {
  std::set<Path> files;
  for (const auto& list : std::filesystem::directory_iterator(folder)) {
    if (list.path().extension() != ".d") continue;
    for (const Path file : prerequisitesIn(readBytes(list.path()) + "\n")) {
      std::error_code error;
      inputs.complete = inputs.complete && exists(folder / file, error);
      files.insert(file);
    }
    remove(list.path());
  }
  addShadows(toolchain, files, headerFoldersOf(toolchain, hostFlags, folder, options), folder,
             inputs);
  inputs.files.merge(files);
  inputs.files.insert({toolchain.nvcc, toolchain.hostCompiler});
}

std::string runLinker(const std::vector<std::string>& arguments, const Path& folder,
                      const BuildOptions& options, BuildInputs& inputs) {
  std::vector<std::string> verbose = arguments;
  verbose.emplace_back("-Wl,--verbose");
  std::string output;
  try {
    output = runCompiler(verbose, folder, options);
  } catch (const CompileError&) {
    // Again, for its complaints alone.
    inputs.complete = false;
    return runCompiler(arguments, folder, options);
  }
  constexpr std::string_view kAttempt = "ttempt to open ";  // gold begins it with a capital
  constexpr std::string_view kScript = "opened script file ";
  std::string warnings;
  for (const std::string& line : split(output, '\n')) {
    if (const std::size_t at = line.find(kAttempt); at != line.npos) {
      const std::size_t start = at + kAttempt.size();
      const Path file = line.substr(start, line.rfind(' ') - start);
      if (line.ends_with(" failed")) {
        addAbsence(folder, file, inputs);
      } else if (file.is_absolute() || file.extension() != ".o") {
        inputs.files.insert(file);
      }
    } else if (line.starts_with(kScript)) {
      inputs.files.insert(line.substr(kScript.size()));
    } else if (line.find(": warning: ") != line.npos) {
      warnings += line + "\n";
    }
  }
  return warnings;
}

}  // namespace warpbook::toolchain
