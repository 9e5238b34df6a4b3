#include "sources/outline.hpp"

#include <algorithm>
#include <utility>

#include "lexer/lexer.hpp"

namespace warpbook::sources {
namespace {

using Tokens = std::vector<std::string>;
using Kind = Declaration::Kind;

bool isName(std::string_view token) { return lexer::firstToken(token).kind == lexer::Kind::Name; }

Tokens textsOfTokensIn(std::string_view text) {
  Tokens texts;
  lexer::Lexer lexer(text);
  while (const std::optional<lexer::Token> token = lexer.next()) {
    texts.emplace_back(token->text);
  }
  return texts;
}

bool isOneOf(std::string_view token, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, token) > 0;
}

bool has(const Tokens& tokens, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(tokens, [&](const auto& token) { return isOneOf(token, words); });
}

int nesting(std::string_view token) {
  return static_cast<int>(isOneOf(token, {"(", "[", "{"})) -
         static_cast<int>(isOneOf(token, {")", "]", "}"}));
}

// Without each of these words and the bracket that follows it.
Tokens without(const Tokens& tokens, std::initializer_list<std::string_view> words) {
  Tokens kept;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (!isOneOf(tokens[index], words)) {
      kept.push_back(tokens[index]);
      continue;
    }
    for (int depth = 0; index + 1 < tokens.size();) {
      const std::string& token = tokens[++index];
      depth += nesting(token) + static_cast<int>(token == "<") - static_cast<int>(token == ">");
      if (depth <= 0) break;
    }
  }
  return kept;
}

// The tokens outside all brackets, with each opening bracket, less attributes and `template <>`.
Tokens skeletonOf(const Tokens& tokens) {
  Tokens outer;
  int depth = 0;
  for (const std::string& token :
       without(tokens, {"template", "__launch_bounds__", "__maxnreg__", "__cluster_dims__",
                        "__align__", "alignas", "__attribute__", "decltype"})) {
    if (depth == 0) outer.push_back(token);
    depth += nesting(token);
  }
  return outer;
}

bool isFunction(const Tokens& skeleton) {
  const auto bracket = std::ranges::find(skeleton, "(");
  const Tokens before(skeleton.begin(), bracket);
  return bracket != skeleton.end() && (has(before, {"operator"}) || !has(before, {"=", "{"}));
}

// What a caller must agree with. The host's stub does not depend on the rest.
Tokens signatureOf(const Tokens& kernel) {
  Tokens head = without({kernel.begin(), std::ranges::find(kernel, "{")},
                        {"__launch_bounds__", "__maxnreg__"});
  std::erase(head, "__restrict__");
  Tokens kept;
  int depth = 0;
  for (std::size_t index = 0; index < head.size(); ++index) {
    depth += nesting(head[index]);
    const bool parameterName =
        depth == 1 && index + 1 < head.size() && isName(head[index]) &&
        isOneOf(head[index + 1], {",", ")"}) &&
        !isOneOf(head[index - 1], {"(", ",", ":", "=", "<", "const", "struct"}) &&
        !isOneOf(head[index], {"char", "short", "int", "long", "double"});
    if (!parameterName) kept.push_back(head[index]);
  }
  return kept;
}

// Too many names do no harm: an edit then only seems to matter when it does not.
Words namesIn(const Tokens& tokens, const Tokens& skeleton) {
  Words names;
  const bool function = isFunction(skeleton);
  for (std::size_t index = 0; index + 1 < skeleton.size(); ++index) {
    const std::string& next = skeleton[index + 1];
    if (isName(skeleton[index]) &&
        (function ? next == "(" : isOneOf(next, {"=", "[", "{", ";", ",", ":"})))
      names.insert(skeleton[index]);
    if (function && next == "(") break;
  }
  if (has(skeleton, {"enum"})) {
    for (const std::string& token : tokens) {
      if (isName(token)) names.insert(token);
    }
  }
  return names;
}

void addDeclaration(const Tokens& tokens, std::vector<Declaration>& outline) {
  const Tokens skeleton = skeletonOf(tokens);
  const bool function = isFunction(skeleton);
  if (tokens == Tokens{";"} || has(skeleton, {"__shared__", "static_assert"})) return;
  if (function && has(skeleton, {"__device__"}) && !has(skeleton, {"__host__"})) return;
  Declaration declaration{Kind::Named, tokens, namesIn(tokens, skeleton)};
  if (!function && has(skeleton, {"__device__", "__constant__", "__managed__"})) {
    declaration.kind = Kind::DeviceVariable;
  } else if (declaration.names.empty()) {
    declaration.kind = Kind::Unknown;
  } else if (has(skeleton, {"__global__"})) {
    declaration.tokens = signatureOf(tokens);
    declaration.kind = Kind::Kernel;
  }
  outline.push_back(std::move(declaration));
}

// A condition within a declaration is a part of it, but a macro outlasts it.
void addDirective(const Tokens& tokens, bool withinDeclaration, std::vector<Declaration>& outline) {
  if (tokens.size() > 2 && isOneOf(tokens[1], {"define", "undef"})) {
    outline.push_back({Kind::Named, tokens, {tokens[2]}});
    return;
  }
  const bool systemHeader = tokens.size() > 2 && tokens[1] == "include" && tokens[2][0] == '<';
  if (!systemHeader && !withinDeclaration) outline.push_back({Kind::Unknown, tokens});
}

bool opensScope(const Tokens& tokens) {
  return has(tokens, {"namespace"}) || (tokens.size() == 3 && tokens[0] == "extern");
}

// "a::b::", of `namespace a::b {`. An unnamed namespace gives "?", and `extern "C" {` nothing.
std::string prefixOf(const Tokens& opening) {
  const auto word = std::ranges::find(opening, "namespace");
  if (word == opening.end()) return "";
  std::string prefix;
  for (auto token = word + 1; token != opening.end(); ++token) {
    if (isName(*token) && *token != "inline") prefix += *token + "::";
  }
  return prefix.empty() ? "?" : prefix;
}

}  // namespace

std::vector<Declaration> outlineOf(std::string_view text) {
  std::vector<Declaration> outline;
  const Tokens tokens = textsOfTokensIn(text);
  Tokens current;
  int depth = 0;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (*token == "#") {
      const auto end = std::find(token, tokens.end(), "\n");
      addDirective({token, end}, !current.empty(), outline);
      if (!current.empty()) current.insert(current.end(), token, end);
      token = end;
      continue;
    }
    current.push_back(*token);
    if (depth == 0 && (*token == "}" || (*token == "{" && opensScope(current)))) {
      outline.push_back({Kind::Unknown, std::exchange(current, {})});
      continue;
    }
    depth += nesting(*token);
    if (depth == 0 && (*token == ";" || (*token == "}" && isFunction(skeletonOf(current)))))
      addDeclaration(std::exchange(current, {}), outline);
  }
  if (!current.empty()) outline.push_back({Kind::Unknown, current});
  return outline;
}

bool declaresKernel(const std::vector<Declaration>& declarations, const std::string& name) {
  const std::string qualified = name.substr(0, name.find('<'));
  const std::string bare = qualified.substr(qualified.rfind(':') + 1);
  Tokens scopes = {""};  // how names begin within each that is open
  for (const Declaration& declaration : declarations) {
    const Tokens& tokens = declaration.tokens;
    if (declaration.isKernel()) {
      const std::string& scope = scopes.back();
      if (declaration.names.contains(bare) &&
          qualified.starts_with(scope.substr(0, scope.find('?'))))
        return true;
    } else if (tokens == Tokens{"}"} && scopes.size() > 1) {
      scopes.pop_back();
    } else if (declaration.kind == Kind::Unknown && tokens.back() == "{") {
      scopes.push_back(scopes.back() + prefixOf(tokens));
    }
  }
  return false;
}

Words tokensIn(std::string_view text) {
  const Tokens tokens = textsOfTokensIn(text);
  return {tokens.begin(), tokens.end()};
}

}  // namespace warpbook::sources
