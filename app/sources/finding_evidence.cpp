#include "sources/finding_evidence.hpp"

#include <algorithm>

#include "lexer/expressions.hpp"
#include "sources/outline.hpp"

namespace warpbook::sources {
namespace {

// `bytes` may come from `n`, and that from sizeof.
constexpr int kMostDefinitionsFollowed = 3;

lexer::Tokens withoutCast(lexer::Tokens tokens) {
  while (tokens.size() > 2 && (tokens[0].text == "(" || tokens[0].text.ends_with("_cast"))) {
    tokens = tokens.subspan(lexer::findPunctuation(tokens, "("));
    if (tokens.empty()) break;
    const lexer::Tokens inner = lexer::leadingExpression(tokens.subspan(1));
    tokens = inner.size() + 2 >= tokens.size() ? inner : tokens.subspan(inner.size() + 2);
  }
  return tokens;
}

// The operands of sizeof in an expression, and in the latest definitions of the names in it.
void findMeasured(lexer::Tokens expression, lexer::Tokens file, int depth,
                  std::vector<lexer::Tokens>& found) {
  const lexer::Tokens before = file.first(expression.data() - file.data());
  for (std::size_t index = 0; index < expression.size(); ++index) {
    if (expression[index].text == "sizeof") {
      lexer::Tokens operand = expression.subspan(index + 1);
      if (!operand.empty() && operand[0].text == "(")
        operand = lexer::leadingExpression(operand.subspan(1));
      found.push_back(operand);
      index += operand.size();
    } else if (depth < kMostDefinitionsFollowed && expression[index].kind == lexer::Kind::Name) {
      for (std::size_t at = before.size(); at-- > 2;) {
        const bool assigns =
            before[at - 1].text == "=" && before[at - 2].text == expression[index].text;
        const bool defines =
            before[at - 2].text == "define" && before[at - 1].text == expression[index].text;
        if (!assigns && !defines) continue;
        findMeasured(lexer::leadingExpression(file.subspan(at)), file, depth + 1, found);
        break;
      }
    }
  }
}

// "rows" for `image.rows[y]`.
std::string lastNameIn(lexer::Tokens tokens) {
  std::string name;
  int depth = 0;
  for (const lexer::Token& token : tokens) {
    depth += static_cast<int>(token.text == "[") - static_cast<int>(token.text == "]");
    if (depth == 0 && token.kind == lexer::Kind::Name) name = token.text;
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
std::string pointerMeasuredBy(lexer::Tokens call, lexer::Tokens file,
                              const report::Phrase& message) {
  const std::vector<lexer::Tokens> arguments = lexer::argumentsIn(call.subspan(2));
  std::vector<std::string> pointers;
  std::vector<lexer::Tokens> measured;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    // A symbol is passed as the variable itself, so its sizeof is right.
    const bool isSymbol =
        call[0].text.find(index == 0 ? "ToSymbol" : "FromSymbol") != std::string::npos;
    if (index < 2 && !isSymbol)
      pointers.push_back(lexer::spellingOf(withoutCast(arguments[index])));
    if (index > 0) findMeasured(arguments[index], file, 0, measured);
  }
  const Words arrays = tokensIn(message.arguments.at(1));
  for (const lexer::Tokens operand : measured) {
    const std::vector<std::string> spellings =
        spellingsOfPointer(message.key, lexer::spellingOf(operand));
    if (!arrays.contains(lastNameIn(operand)) &&
        std::ranges::find_first_of(pointers, spellings) != pointers.end())
      return lexer::spellingOf(operand);
  }
  return "";
}

std::size_t countBeforeLine(lexer::Tokens tokens, int line) {
  return std::ranges::lower_bound(tokens, line, {}, &lexer::Token::line) - tokens.begin();
}

// The message's arguments begin with the call, and the names of arrays as large as a pointer.
bool confirmSizeof(report::Finding& finding, const std::vector<report::SourceFile>& sources) {
  const auto source = std::ranges::find(sources, finding.where.file, &report::SourceFile::name);
  if (source == sources.end() || finding.message.arguments.size() < 2) return false;
  const std::vector<lexer::Token> tokens = lexer::tokensOf(source->text);
  std::string& call = finding.message.arguments[0];
  // The statements that have a part on the line.
  std::size_t at = countBeforeLine(tokens, finding.where.line);
  const std::size_t lineEnd = countBeforeLine(tokens, finding.where.line + 1);
  while (at > 0 && tokens[at - 1].text != ";") {
    --at;
  }
  for (; at + 2 < tokens.size() && (at < lineEnd || (at > 0 && tokens[at - 1].text != ";")); ++at) {
    // In C++ the one is a template of the toolkit's that calls the other.
    const bool isTheCall =
        tokens[at].text == call || (call == "cudaHostAlloc" && tokens[at].text == "cudaMallocHost");
    if (!isTheCall || tokens[at + 1].text != "(") continue;
    const std::string name =
        pointerMeasuredBy(lexer::Tokens(tokens).subspan(at), tokens, finding.message);
    if (name.empty()) continue;
    call = tokens[at].text;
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
