#include "diagnosis/link_errors.hpp"

#include <algorithm>
#include <cctype>

#include "base/demangle.hpp"
#include "base/files.hpp"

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

bool isPartOfName(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// "fill", of "void grid::fill<int>(int*)".
std::string bareNameOf(const std::string& symbol) {
  const std::string name = symbol.substr(0, symbol.find_first_of("<(["));
  return name.substr(name.find_last_of(": ") + 1);
}

struct FunctionBody {
  std::string file;
  int line = 0;
  std::string head;  // its name and parameters as they are written, on one line
  std::string lead;  // what comes before them on their line
};

// Past the bracket that closes the one at `open`.
std::size_t endOfParameters(const std::string& text, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && --depth == 0) return at + 1;
  }
  return text.size();
}

std::optional<FunctionBody> bodyOfFunction(const std::string& name,
                                           const report::SourceFile& source) {
  const std::string& text = source.text;
  for (std::size_t at = text.find(name); at != text.npos; at = text.find(name, at + 1)) {
    const std::size_t open = text.find_first_not_of(" \t", at + name.size());
    if ((at > 0 && isPartOfName(text[at - 1])) || open == text.npos || text[open] != '(') continue;
    const std::size_t end = endOfParameters(text, open);
    const std::size_t next = text.find_first_of("{;),", end);
    const std::size_t lineStart = text.rfind('\n', at) + 1;
    const std::string lead = text.substr(lineStart, at - lineStart);
    if (next == text.npos || text[next] != '{' || lead.find("//") != lead.npos) continue;
    std::vector<std::string> words = split(replaced(text.substr(at, end - at), "\n", " "), ' ');
    std::erase(words, "");
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, at), '\n');
    return FunctionBody{source.name, static_cast<int>(line), join(words, " "), lead};
  }
  return std::nullopt;
}

report::Phrase whyNotMatched(const std::string& symbol, const FunctionBody& body) {
  const std::string place = body.file + ":" + std::to_string(body.line);
  const std::string name = bareNameOf(symbol);
  if (symbol.find(name + "<") != symbol.npos) return {"cure.template_elsewhere", {name, place}};
  const bool declaredForC = symbol.find('(') == symbol.npos;
  const bool definedForC =
      body.file.ends_with(".c") || body.lead.find("extern \"C\"") != std::string::npos;
  if (declaredForC != definedForC) return {"cure.c_linkage", {name, place}};
  if (body.lead.find("static ") != std::string::npos ||
      body.lead.find("inline ") != std::string::npos)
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
