#include "diagnosis/link_errors.hpp"

#include <algorithm>
#include <set>

#include "base/demangle.hpp"
#include "base/files.hpp"
#include "lexer/expressions.hpp"

namespace warpbook::diagnosis {
namespace {

// The host's linker and the device's each have their own words for it.
std::string symbolAfter(const std::string& line, std::initializer_list<std::string_view> marks) {
  for (const std::string_view mark : marks) {
    const std::size_t start = line.find(mark);
    if (start == std::string::npos) continue;
    const std::string rest = line.substr(start + mark.size());
    return demangled(rest.substr(0, rest.find('\'')));
  }
  return "";
}

// "fill", of "void grid::fill<int>(int*)".
std::string bareNameOf(const std::string& symbol) {
  const std::string name = symbol.substr(0, symbol.find_first_of("<(["));
  return name.substr(name.find_last_of(": ") + 1);
}

struct FunctionBody {
  std::string file;
  int line = 0;
  std::string head;                 // its name and parameters as they are written, on one line
  std::set<std::string_view> lead;  // the tokens before them on their line
};

// From a function's name to the bracket that closes its parameters. Empty unless a body follows.
lexer::Tokens headOfDefinition(const std::string& name, lexer::Tokens tokens) {
  if (!lexer::startsWith(tokens, name + "(")) return {};
  const lexer::Tokens last =
      lexer::argumentsIn(tokens.subspan(lexer::findPunctuation(tokens, "(") + 1)).back();
  const std::size_t close = last.data() + last.size() - tokens.data();
  if (close == tokens.size()) return {};
  const lexer::Tokens rest = tokens.subspan(close + 1);
  const bool hasBody = lexer::startsWith(rest.subspan(lexer::findPunctuation(rest, "{;),")), "{");
  return hasBody ? tokens.first(close + 1) : lexer::Tokens();
}

std::optional<FunctionBody> bodyOfFunction(const std::string& name,
                                           const report::SourceFile& source) {
  const std::vector<lexer::Token> tokens = lexer::tokensOf(source.text);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const lexer::Tokens head = headOfDefinition(name, lexer::Tokens(tokens).subspan(at));
    if (head.empty() || head.back().text != ")") continue;
    const std::string_view written(head.front().text.begin(), head.back().text.end());
    std::vector<std::string> words = split(replaced(written, "\n", " "), ' ');
    std::erase(words, "");
    FunctionBody body{source.name, head.front().line, join(words, " ")};
    for (std::size_t before = at; before > 0 && tokens[before - 1].line == body.line; --before) {
      body.lead.insert(tokens[before - 1].text);
    }
    return body;
  }
  return std::nullopt;
}

report::Phrase whyNotMatched(const std::string& symbol, const FunctionBody& body) {
  const std::string place = body.file + ":" + std::to_string(body.line);
  const std::string name = bareNameOf(symbol);
  if (symbol.find(name + "<") != symbol.npos) return {"cure.template_elsewhere", {name, place}};
  const bool declaredForC = symbol.find('(') == symbol.npos;
  const bool definedForC = body.file.ends_with(".c") || body.lead.contains("\"C\"");
  if (declaredForC != definedForC) return {"cure.c_linkage", {name, place}};
  if (body.lead.contains("static") || body.lead.contains("inline"))
    return {"cure.private_to_file", {name, place}};
  return {"cure.signature", {symbol, place, body.head}};
}

}  // namespace

std::string undefinedNameIn(const std::string& line) {
  return symbolAfter(line, {"undefined reference to `", "Undefined reference to '",
                            "Unresolved extern function '"});
}

std::optional<report::Phrase> cureForLinkError(const std::string& line,
                                               const std::vector<report::SourceFile>& sources) {
  const std::string twice =
      symbolAfter(line, {"multiple definition of `", "Multiple definition of '"});
  if (twice == "main") return {{"build.two_mains"}};
  // nvcc gives each kernel a stub, whose name holds the kernel's symbol less its underscore.
  constexpr std::string_view kStub = "__device_stub_";
  if (twice.starts_with(kStub))
    return {{"cure.defined_twice", {demangled(bareNameOf(twice).substr(kStub.size()))}}};
  if (!twice.empty()) return {{"cure.defined_twice", {twice}}};

  const std::string symbol = undefinedNameIn(line);
  const std::string name = bareNameOf(symbol);
  if (name.empty() || name == "main") return std::nullopt;
  for (const report::SourceFile& source : sources) {
    if (const auto body = bodyOfFunction(name, source)) return whyNotMatched(symbol, *body);
  }
  return std::nullopt;
}

}  // namespace warpbook::diagnosis
