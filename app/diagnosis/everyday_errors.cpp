#include "diagnosis/everyday_errors.hpp"

#include <algorithm>
#include <cctype>

#include "base/files.hpp"
#include "lexer/expressions.hpp"

namespace warpbook::diagnosis {
namespace {

using Cure = std::optional<report::Phrase>;

// Names that are often typed with the wrong capitals or underscores.
constexpr const char* kCudaNames[] = {"threadIdx",
                                      "blockIdx",
                                      "blockDim",
                                      "gridDim",
                                      "warpSize",
                                      "dim3",
                                      "atomicAdd",
                                      "__syncthreads",
                                      "__syncwarp",
                                      "__global__",
                                      "__device__",
                                      "__host__",
                                      "__shared__",
                                      "__constant__",
                                      "cudaMalloc",
                                      "cudaMallocManaged",
                                      "cudaFree",
                                      "cudaMemcpy",
                                      "cudaMemset",
                                      "cudaMemcpyHostToDevice",
                                      "cudaMemcpyDeviceToHost",
                                      "cudaDeviceSynchronize",
                                      "cudaGetLastError",
                                      "cudaSuccess"};

struct StandardName {
  std::string_view name;
  const char* header;
  bool isOfCpp;
};
constexpr StandardName kStandardNames[] = {
    {"printf", "cstdio", false},   {"fprintf", "cstdio", false},   {"puts", "cstdio", false},
    {"stderr", "cstdio", false},   {"malloc", "cstdlib", false},   {"assert", "cassert", false},
    {"uint8_t", "cstdint", false}, {"uint32_t", "cstdint", false}, {"uint64_t", "cstdint", false},
    {"FLT_MAX", "cfloat", false},  {"DBL_MAX", "cfloat", false},   {"INT_MAX", "climits", false},
    {"cout", "iostream", true},    {"cerr", "iostream", true},     {"endl", "iostream", true},
    {"vector", "vector", true},    {"string", "string", true},     {"chrono", "chrono", true}};

std::string lettersAlone(std::string name) {
  std::erase(name, '_');
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name;
}

// Empty unless the last token is a name or a number.
std::string wordEnding(lexer::Tokens tokens) {
  return std::string(!tokens.empty() && tokens.back().isWord() ? tokens.back().text : "");
}

// One error, with the line of code that NVIDIA's compilers quote and the caret beneath it.
class Complaint {
 public:
  explicit Complaint(std::span<const std::string> lines) : message_(lines.front()) {
    for (std::size_t index = 1; index < std::min<std::size_t>(lines.size(), 6); ++index) {
      const std::string& line = lines[index];
      if (const std::size_t at = line.find("types are: "); at != line.npos)
        types_ = line.substr(line.find(": ", at) + 2);
      if (!line.ends_with('^') || line.find_first_not_of(" \t") + 1 != line.size()) continue;
      code_ = lines[index - 1];
      caret_ = std::min(line.size() - 1, code_.size());
      break;
    }
  }

  [[nodiscard]] bool says(std::string_view words) const {
    return message_.find(words) != message_.npos;
  }
  [[nodiscard]] bool quotesCode(std::string_view code) const {
    return code_.find(code) != code_.npos;
  }
  [[nodiscard]] const std::string& types() const { return types_; }

  // From 0, of what the message has in quotes.
  [[nodiscard]] std::string quoted(std::size_t index) const {
    const std::string text = message_.substr(std::min(message_.find("error"), message_.size()));
    const std::vector<std::string> pieces = split(text, text.find('"') != text.npos ? '"' : '\'');
    return 2 * index + 1 < pieces.size() ? pieces[2 * index + 1] : "";
  }

  [[nodiscard]] std::string nameAtCaret() const {
    if (caret_ == code_.size()) return "";
    const lexer::Token token = lexer::firstToken(code_.substr(caret_));
    return std::string(token.isWord() ? token.text : "");
  }

  // Of the function or array whose bracket is open at the caret.
  [[nodiscard]] std::string nameBefore(std::string_view opening, std::string_view closing) const {
    const std::vector<lexer::Token> tokens = lexer::tokensOf(code_.substr(0, caret_));
    int depth = 0;
    for (std::size_t at = tokens.size(); at-- > 0;) {
      if (tokens[at].text == closing) ++depth;
      if (tokens[at].text != opening || depth-- > 0) continue;
      const lexer::Tokens before(tokens.data(), at);
      return lexer::spellingOf(before).ends_with(">>>") ? launchedName() : wordEnding(before);
    }
    return "";
  }

  [[nodiscard]] std::string launchedName() const {
    const std::vector<lexer::Token> tokens = lexer::tokensOf(code_);
    return wordEnding({tokens.data(), lexer::findPunctuation(tokens, "<")});
  }

  // Of the function that the line declares or calls first.
  [[nodiscard]] std::string functionName() const {
    const std::vector<lexer::Token> tokens = lexer::tokensOf(code_);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].text != "(" || tokens[at].text.data() < code_.data() + caret_) continue;
      std::string name = wordEnding({tokens.data(), at});
      if (!name.empty() && !name.starts_with("__")) return name;
    }
    return "";
  }

 private:
  std::string message_;
  std::string types_;
  std::string_view code_;
  std::size_t caret_ = 0;
};

std::string withoutParameters(const std::string& function) {
  return function.substr(0, function.find('('));
}

Cure cureForLibraryCall(const std::string& name) {
  if (name == "cout" || name.starts_with("std::basic_ostream")) return {{"cure.stream_in_kernel"}};
  if (name.starts_with("std::") || name == "rand") return {{"cure.library_in_kernel", {name}}};
  return std::nullopt;
}

Cure cureForWrongSide(const Complaint& error) {
  const std::string name = withoutParameters(error.quoted(0));
  if (error.says("calling a constexpr __host__ function")) return {{"cure.constexpr_call", {name}}};
  if (error.says("calling a __host__ function")) {
    if (Cure cure = cureForLibraryCall(name)) return cure;
    return {{"cure.host_function", {name, withoutParameters(error.quoted(1))}}};
  }
  if (error.says("calling a __device__ function")) {
    if (error.quotesCode("<<<")) return {{"cure.not_a_kernel", {error.launchedName()}}};
    return {{name.starts_with("__") || name.starts_with("atomic") ? "cure.kernel_only"
                                                                  : "cure.device_function",
             {name, withoutParameters(error.quoted(1))}}};
  }
  if (error.says("is undefined in device code")) return {{"cure.host_variable", {name}}};
  if (error.says("host variables are not allowed"))
    return {{"cure.host_variable", {error.nameAtCaret()}}};
  if (error.says("function") && error.says("not allowed in JIT mode"))
    return {{"cure.unmarked_function", {error.nameAtCaret()}}};
  return std::nullopt;
}

Cure cureForLaunch(const Complaint& error) {
  if (error.says("function call must be configured"))
    return {{"cure.not_launched", {error.functionName()}}};
  if (error.says("call cannot be configured"))
    return {{"cure.not_a_kernel", {error.launchedName()}}};
  if (error.says("must have a void return type") ||
      (error.says("explicit type is missing") && error.quotesCode("global")))
    return {{"cure.kernel_returns", {error.functionName()}}};
  const bool hasBrokenBrackets = error.quotesCode("<<") && error.quotesCode(">>(") &&
                                 !(error.quotesCode("<<<") && error.quotesCode(">>>"));
  if (hasBrokenBrackets) return {{"cure.launch_brackets", {error.launchedName()}}};
  return std::nullopt;
}

Cure cureForUnknownName(const std::string& name, bool inKernelFile) {
  for (const std::string known : kCudaNames) {
    if (known != name && lettersAlone(known) == lettersAlone(name))
      return {{"cure.misspelt", {name, known}}};
  }
  if (std::ranges::count(kCudaNames, name) > 0 || name.starts_with("cuda"))
    return {{"cure.unknown_cuda_name", {name}}};
  if (Cure cure = inKernelFile ? cureForLibraryCall(name) : std::nullopt) return cure;
  for (const auto& [known, header, isOfCpp] : kStandardNames) {
    if (known == name) return {{isOfCpp ? "cure.needs_std" : "cure.needs_header", {name, header}}};
  }
  return {{"cure.undeclared", {name}}};
}

Cure cureForNames(const Complaint& error, bool inKernelFile) {
  if (error.says("\" is undefined") || error.says("was not declared in this scope") ||
      error.says("is not a member of 'std'"))
    return cureForUnknownName(error.quoted(0), inKernelFile);
  if (error.says("namespace \"std\" has no member")) {
    const std::string name = error.quoted(1);
    if (inKernelFile) return cureForLibraryCall(name == "cout" ? name : "std::" + name);
    Cure cure = cureForUnknownName(name, false);
    return cure->key == "cure.needs_std" ? cure : Cure{{"cure.unknown_std", {name}}};
  }
  if (error.says("has no storage class or type specifier")) {
    Cure cure = cureForUnknownName(error.nameAtCaret(), false);
    if (cure->key == "cure.misspelt") return cure;
  }
  const bool usesWholeIndex =
      error.says("from \"const uint3\"") || error.says("from \"const dim3\"") ||
      (error.says("no operator") && (error.types().find("uint3") != std::string::npos ||
                                     error.types().find("dim3") != std::string::npos));
  if (usesWholeIndex) return {{"cure.needs_component"}};
  return std::nullopt;
}

Cure cureForArrays(const Complaint& error) {
  const std::string array = error.nameBefore("[", "]");
  if (error.says("variable length array cannot have static"))
    return {{"cure.shared_size", {array.empty() ? error.nameAtCaret() : array}}};
  if (error.says("must have a constant value") && !array.empty())
    return {{error.quotesCode("shared") ? "cure.shared_size" : "cure.local_size", {array}}};
  if (error.says("initializer not allowed for __shared__"))
    return {{"cure.shared_initialiser", {error.nameAtCaret()}}};
  return std::nullopt;
}

Cure cureForArguments(const Complaint& error) {
  if (error.says("no instance of overloaded function") ||
      error.says("no instance of function template")) {
    const std::string name = error.quoted(0);
    if (name.starts_with("atomic")) return {{"cure.atomic_arguments", {name, error.types()}}};
    if (name.starts_with("cudaMalloc")) return {{"cure.malloc_arguments", {name, error.types()}}};
    return {{"cure.no_overload", {name, error.types()}}};
  }
  if (error.says("of type \"void *\" cannot be")) return {{"cure.needs_cast", {error.quoted(1)}}};
  if (error.says("invalid conversion from 'void*'"))
    return {{"cure.needs_cast", {error.quoted(1)}}};
  const std::string callee = error.nameBefore("(", ")");
  if (error.says("is incompatible with parameter of type"))
    return {{"cure.argument_type", {callee, error.quoted(0), error.quoted(1)}}};
  if (error.says("too few arguments") || error.says("too many arguments")) {
    const std::string name = callee.empty() ? error.quoted(0) : callee;
    if (name == "cudaMemcpy") return {{"cure.memcpy_arguments"}};
    return {{error.says("too few") ? "cure.too_few_arguments" : "cure.too_many_arguments", {name}}};
  }
  return std::nullopt;
}

Cure cureForPunctuation(const Complaint& error) {
  if (error.says("expected a \";\"") || error.says("expected ';'") ||
      error.says("expected ',' or ';'"))
    return {{"cure.semicolon"}};
  if (error.says("expected a \"}\"") || error.says("expected '}'")) return {{"cure.open_brace"}};
  if (error.says("expected a declaration")) return {{"cure.early_brace"}};
  return std::nullopt;
}

}  // namespace

std::optional<report::Phrase> cureForCompileError(std::span<const std::string> lines,
                                                  bool inKernelFile) {
  const Complaint error(lines);
  for (const Cure& cure :
       {cureForWrongSide(error), cureForLaunch(error), cureForNames(error, inKernelFile),
        cureForArrays(error), cureForArguments(error), cureForPunctuation(error)}) {
    // A call that spans lines may have its name on one that is not quoted.
    if (cure && std::ranges::count(cure->arguments, "") == 0) return cure;
  }
  return std::nullopt;
}

}  // namespace warpbook::diagnosis
