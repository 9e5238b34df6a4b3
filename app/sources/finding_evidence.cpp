#include "sources/finding_evidence.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include "sources/outline.hpp"

namespace warpbook::sources {
namespace {

using TokenSpan = std::span<const std::string>;

// `bytes` may come from `n`, and that from sizeof.
constexpr int kMostDefinitionsFollowed = 3;

bool isIdentifier(const std::string& token) {
  return std::isalpha(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_';
}

std::string spellingOf(TokenSpan tokens) {
  std::string text;
  for (const std::string& token : tokens) {
    text += token;
  }
  return text;
}

// As far as a comma, a semicolon, a directive's end, or a bracket that it did not open.
TokenSpan leadingExpression(TokenSpan tokens) {
  int depth = 0;
  const auto end = std::ranges::find_if(tokens, [&](const std::string& token) {
    if (token == "(" || token == "[") ++depth;
    if (token == ")" || token == "]") --depth;
    return depth < 0 || (depth == 0 && (token == "," || token == ";" || token == "\n"));
  });
  return {tokens.begin(), end};
}

// From what follows a call's opening bracket.
std::vector<TokenSpan> argumentsIn(TokenSpan tokens) {
  std::vector<TokenSpan> arguments;
  while (true) {
    const std::size_t length = arguments.emplace_back(leadingExpression(tokens)).size();
    if (length == tokens.size() || tokens[length] != ",") return arguments;
    tokens = tokens.subspan(length + 1);
  }
}

TokenSpan withoutCast(TokenSpan tokens) {
  while (tokens.size() > 2 && (tokens[0] == "(" || tokens[0].ends_with("_cast"))) {
    tokens = {std::ranges::find(tokens, "("), tokens.end()};
    if (tokens.empty()) break;
    const TokenSpan inner = leadingExpression(tokens.subspan(1));
    tokens = inner.size() + 2 >= tokens.size() ? inner : tokens.subspan(inner.size() + 2);
  }
  return tokens;
}

// The operands of sizeof in an expression, and in the latest definitions of the names in it.
void findMeasured(TokenSpan expression, TokenSpan file, int depth, std::vector<TokenSpan>& found) {
  const TokenSpan before = file.first(expression.data() - file.data());
  for (std::size_t index = 0; index < expression.size(); ++index) {
    if (expression[index] == "sizeof") {
      TokenSpan operand = expression.subspan(index + 1);
      if (!operand.empty() && operand[0] == "(") operand = leadingExpression(operand.subspan(1));
      found.push_back(operand);
      index += operand.size();
    } else if (depth < kMostDefinitionsFollowed && isIdentifier(expression[index])) {
      for (std::size_t at = before.size(); at-- > 2;) {
        const bool assigns = before[at - 1] == "=" && before[at - 2] == expression[index];
        const bool defines = before[at - 2] == "define" && before[at - 1] == expression[index];
        if (!assigns && !defines) continue;
        findMeasured(leadingExpression(file.subspan(at)), file, depth + 1, found);
        break;
      }
    }
  }
}

// "rows" for `image.rows[y]`.
std::string lastNameIn(TokenSpan tokens) {
  std::string name;
  int depth = 0;
  for (const std::string& token : tokens) {
    depth += static_cast<int>(token == "[") - static_cast<int>(token == "]");
    if (depth == 0 && isIdentifier(token)) name = token;
  }
  return name;
}

// How the call would be given X if sizeof(X) were the mistake that the key names.
std::vector<std::string> spellingsOfPointer(const std::string& key, const std::string& name) {
  if (key == "api.sizeof_allocation") return {"&" + name};
  if (key == "api.sizeof_vector") return {name + ".data()", "&" + name + "[0]"};
  return {name, "&" + name + "[0]"};
}

// The pointer whose own size the call is given. `call` is its name, and then its arguments.
std::string pointerMeasuredBy(TokenSpan call, TokenSpan file, const report::Phrase& message) {
  const std::vector<TokenSpan> arguments = argumentsIn(call.subspan(2));
  std::vector<std::string> pointers;
  std::vector<TokenSpan> measured;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    // A symbol is passed as the variable itself, so its sizeof is right.
    const bool isSymbol = call[0].find(index == 0 ? "ToSymbol" : "FromSymbol") != std::string::npos;
    if (index < 2 && !isSymbol) pointers.push_back(spellingOf(withoutCast(arguments[index])));
    if (index > 0) findMeasured(arguments[index], file, 0, measured);
  }
  const Words arrays = tokensIn(message.arguments.at(1));
  for (const TokenSpan operand : measured) {
    const std::vector<std::string> spellings = spellingsOfPointer(message.key, spellingOf(operand));
    if (!arrays.contains(lastNameIn(operand)) &&
        std::ranges::find_first_of(pointers, spellings) != pointers.end())
      return spellingOf(operand);
  }
  return "";
}

std::size_t tokensBeforeLine(std::string_view text, int line) {
  std::size_t end = 0;
  for (int number = 1; number < line && end < text.size(); ++number) {
    end = std::min(text.find('\n', end), text.size()) + 1;
  }
  return tokensOf(text.substr(0, end)).size();
}

// The message's arguments begin with the call, and the names of arrays as large as a pointer.
bool confirmSizeof(report::Finding& finding, const std::vector<report::SourceFile>& sources) {
  const auto source = std::ranges::find(sources, finding.where.file, &report::SourceFile::name);
  if (source == sources.end() || finding.message.arguments.size() < 2) return false;
  const std::vector<std::string> tokens = tokensOf(source->text);
  std::string& call = finding.message.arguments[0];
  // The statements that have a part on the line.
  std::size_t at = std::min(tokensBeforeLine(source->text, finding.where.line), tokens.size());
  const std::size_t lineEnd = tokensBeforeLine(source->text, finding.where.line + 1);
  while (at > 0 && tokens[at - 1] != ";") {
    --at;
  }
  for (; at + 2 < tokens.size() && (at < lineEnd || (at > 0 && tokens[at - 1] != ";")); ++at) {
    // In C++ the one is a template of the toolkit's that calls the other.
    const bool isTheCall =
        tokens[at] == call || (call == "cudaHostAlloc" && tokens[at] == "cudaMallocHost");
    if (!isTheCall || tokens[at + 1] != "(") continue;
    const std::string name =
        pointerMeasuredBy(TokenSpan(tokens).subspan(at), tokens, finding.message);
    if (name.empty()) continue;
    call = tokens[at];
    finding.message.arguments[1] = name;
    return true;
  }
  return false;
}

// The simulator cannot see which of the device's properties a program reads.
bool looksAtConcurrentAccess(const report::SourceFile& source) {
  return source.text.find("concurrentManagedAccess") != std::string::npos &&
         tokensIn(source.text).contains("concurrentManagedAccess");
}

}  // namespace

bool confirmInSource(report::Finding& finding, const std::vector<report::SourceFile>& sources) {
  const std::string& key = finding.message.key;
  if (key.starts_with("api.sizeof_")) return confirmSizeof(finding, sources);
  return !key.starts_with("api.wsl_") || std::ranges::none_of(sources, looksAtConcurrentAccess);
}

}  // namespace warpbook::sources
