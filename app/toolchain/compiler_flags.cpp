#include "toolchain/compiler_flags.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "base/files.hpp"
#include "base/problem.hpp"

namespace warpbook::toolchain {
namespace {

enum class Use {
  Include,
  Define,
  Undefine,
  Standard,
  Relocatable,
  Optimise,
  Language,
  Library,
  LibraryFolder,
  HostList,
  Host,
  Nvcc,
  Ignored
};

enum class Value {
  None,
  Separate,  // -std=c++17 or -std c++17
  Attached,  // those two, and -Ifolder
};

struct Flag {
  std::string_view shortName;
  std::string_view longName;
  Value value;
  Use use;
};

// The target, the debugging information and the output are Warpbook's to choose.
constexpr auto kFlags = std::to_array<Flag>({
    {"-I", "--include-path", Value::Attached, Use::Include},
    {"-isystem", "--system-include", Value::Separate, Use::Include},
    {"-D", "--define-macro", Value::Attached, Use::Define},
    {"-U", "--undefine-macro", Value::Attached, Use::Undefine},
    {"-std", "--std", Value::Separate, Use::Standard},
    {"-rdc", "--relocatable-device-code", Value::Separate, Use::Relocatable},
    {"-dc", "--device-c", Value::None, Use::Relocatable},
    {"-O", "--optimize", Value::Attached, Use::Optimise},
    {"-x", "--x", Value::Separate, Use::Language},
    {"-l", "--library", Value::Attached, Use::Library},
    {"-L", "--library-path", Value::Attached, Use::LibraryFolder},
    {"-Xcompiler", "--compiler-options", Value::Separate, Use::HostList},
    {"-Wall", "", Value::None, Use::Host},
    {"-Wextra", "", Value::None, Use::Host},
    {"-fopenmp", "", Value::None, Use::Host},
    {"-pthread", "", Value::None, Use::Host},
    {"-use_fast_math", "--use_fast_math", Value::None, Use::Nvcc},
    {"-ftz", "--ftz", Value::Separate, Use::Nvcc},
    {"-fmad", "--fmad", Value::Separate, Use::Nvcc},
    {"-prec-div", "--prec-div", Value::Separate, Use::Nvcc},
    {"-prec-sqrt", "--prec-sqrt", Value::Separate, Use::Nvcc},
    {"-maxrregcount", "--maxrregcount", Value::Separate, Use::Nvcc},
    {"-default-stream", "--default-stream", Value::Separate, Use::Nvcc},
    {"-expt-relaxed-constexpr", "--expt-relaxed-constexpr", Value::None, Use::Nvcc},
    {"-restrict", "--restrict", Value::None, Use::Nvcc},
    {"-w", "--disable-warnings", Value::None, Use::Nvcc},
    {"-Werror", "--Werror", Value::Separate, Use::Nvcc},
    {"-diag-suppress", "--diag-suppress", Value::Separate, Use::Nvcc},
    {"-Xptxas", "--ptxas-options", Value::Separate, Use::Nvcc},
    {"-res-usage", "--resource-usage", Value::None, Use::Nvcc},
    {"-extended-lambda", "--extended-lambda", Value::None, Use::Nvcc},
    {"-expt-extended-lambda", "--expt-extended-lambda", Value::None, Use::Nvcc},
    {"-arch", "--gpu-architecture", Value::Separate, Use::Ignored},
    {"-code", "--gpu-code", Value::Separate, Use::Ignored},
    {"-gencode", "--generate-code", Value::Separate, Use::Ignored},
    {"-g", "--debug", Value::None, Use::Ignored},
    {"-G", "--device-debug", Value::None, Use::Ignored},
    {"-lineinfo", "--generate-line-info", Value::None, Use::Ignored},
    {"-o", "--output-file", Value::Separate, Use::Ignored},
    {"-run", "--run", Value::None, Use::Ignored},
    {"-m64", "--m64", Value::None, Use::Ignored},
    {"-cudart", "--cudart", Value::Separate, Use::Ignored},
    {"-ccbin", "--compiler-bindir", Value::Separate, Use::Ignored},
    {"-Wno-deprecated-gpu-targets", "--Wno-deprecated-gpu-targets", Value::None, Use::Ignored},
    {"-allow-unsupported-compiler", "--allow-unsupported-compiler", Value::None, Use::Ignored},
});

struct Match {
  const Flag* flag = nullptr;
  std::optional<std::string> value;  // if it is in the same word
};

// A whole name wins over an attached value, or -lineinfo would name a library.
Match match(std::string_view word) {
  const std::size_t equals = word.find('=');
  const std::string_view name = word.substr(0, equals);
  for (const Flag& flag : kFlags) {
    if (name.empty() || (name != flag.shortName && name != flag.longName)) continue;
    if (equals == std::string_view::npos) return {&flag};
    if (flag.value != Value::None) return {&flag, std::string(word.substr(equals + 1))};
  }
  for (const Flag& flag : kFlags) {
    if (flag.value == Value::Attached && word.starts_with(flag.shortName))
      return {&flag, std::string(word.substr(flag.shortName.size()))};
  }
  return {};
}

std::string oneOf(const Flag& flag, const std::string& value,
                  const std::vector<std::string>& allowed) {
  if (std::ranges::count(allowed, value) > 0) return value;
  throw Problem("flag.bad_value", {std::string(flag.shortName), value, join(allowed, ", ")});
}

bool meansNothingToShell(std::string_view value) {
  return std::ranges::all_of(value, [](unsigned char character) {
    return std::isalnum(character) != 0 ||
           std::string_view("-_=,.+").find(static_cast<char>(character)) != std::string_view::npos;
  });
}

void apply(const Flag& flag, const std::string& value, CompilerFlags& flags) {
  const std::string name(flag.shortName);
  switch (flag.use) {
    case Use::Include:
      flags.includeFolders.push_back(value);
      break;
    case Use::Define:
    case Use::Undefine:
      flags.host.push_back(name + value);
      break;
    case Use::Standard:
      flags.standard = oneOf(flag, value, {"c++11", "c++14", "c++17", "c++20"});
      break;
    case Use::Relocatable:
      flags.relocatable = value.empty() || oneOf(flag, value, {"true", "false"}) == "true";
      break;
    case Use::Optimise:
      flags.host.push_back(name + oneOf(flag, value, {"0", "1", "2", "3"}));
      break;
    case Use::Language:
      flags.allCuda = oneOf(flag, value, {"cu", "c++"}) == "cu";
      break;
    case Use::Library:
      append(flags.libraries, split(value, ','));
      break;
    case Use::LibraryFolder:
      flags.libraryFolders.push_back(value);
      break;
    case Use::HostList:
      append(flags.host, split(replaced(value, " ", ","), ','));
      std::erase(flags.host, "");
      break;
    case Use::Host:
      flags.host.push_back(name);
      break;
    case Use::Nvcc:
      if (!meansNothingToShell(value)) throw Problem("flag.odd_value", {name, value});
      flags.nvcc.push_back(value.empty() ? name : name + "=" + value);
      break;
    case Use::Ignored:
      break;
  }
}

bool isTruthValue(std::string_view word) { return word == "true" || word == "false"; }

}  // namespace

CompilerFlags readCompilerFlags(const std::vector<std::string>& words) {
  CompilerFlags flags;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    auto [flag, value] = match(word);
    if (flag == nullptr) throw Problem("flag.unknown", {word});
    const std::string next = index + 1 < words.size() ? words[index + 1] : "";
    if (wordsInFlag(word, next) == 2) value = ++index < words.size() ? next : "";
    if (value && value->empty()) throw Problem("flag.needs_value", {word});
    apply(*flag, value.value_or(""), flags);
  }
  return flags;
}

std::vector<std::string> withAbsolutePaths(std::vector<std::string> hostFlags, const Path& folder) {
  for (auto flag = hostFlags.begin(); flag != hostFlags.end(); ++flag) {
    for (const std::string name :
         {"-I", "-L", "@", "-isystem", "-iquote", "-idirafter", "-include", "-imacros"}) {
      if (!flag->starts_with(name)) continue;
      const bool separate = *flag == name && flag + 1 != hostFlags.end();
      if (separate) ++flag;
      const std::string start = separate ? "" : name;
      const Path path = folder / flag->substr(start.size());
      // A header that is not in the working folder is sought as any other is.
      std::error_code error;
      if ((name != "-include" && name != "-imacros") || exists(path, error))
        *flag = start + path.string();
      break;
    }
  }
  return hostFlags;
}

int wordsInFlag(std::string_view word, std::string_view next) {
  const auto [flag, value] = match(word);
  if (flag == nullptr) return 0;
  if (value || flag->value == Value::None) return 1;
  // A bare -rdc is taken for -rdc=true.
  return flag->use == Use::Relocatable && !isTruthValue(next) ? 1 : 2;
}

}  // namespace warpbook::toolchain
