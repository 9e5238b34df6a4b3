#include "simulator/ptx/parser.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "simulator/ptx/expression.hpp"
#include "simulator/ptx/matrix_moves.hpp"
#include "simulator/ptx/switch_tables.hpp"

namespace warpbook::simulator::ptx {
namespace {

constexpr std::uint64_t kLargestVariable = std::uint64_t{1} << 32;
constexpr int kDeepestScope = 64;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

int leadingNumber(std::string_view text) {
  std::uint16_t value = 0;
  std::from_chars(text.begin(), text.end(), value);
  return value;
}

void flatten(Expression expression, std::vector<Expression>& values) {
  if (expression.form != Expression::Form::List) {
    values.push_back(std::move(expression));
    return;
  }
  for (Expression& item : expression.items) {
    flatten(std::move(item), values);
  }
}

class Parser {
 public:
  explicit Parser(std::string_view text) : lexer_(text) {}

  Module module() {
    header();
    while (!lexer_.at(Token::Kind::End)) {
      moduleDirective();
    }
    return std::move(module_);
  }

 private:
  void header() {
    if (!lexer_.acceptDirective("version")) lexer_.fail("missing .version directive");
    const std::string_view version = lexer_.expect(Token::Kind::Number);
    const std::string_view minor = version.substr(version.find('.') + 1);
    module_.version = 10 * leadingNumber(version) + leadingNumber(minor);

    if (!lexer_.acceptDirective("target")) lexer_.fail("missing .target directive");
    do {
      const std::string_view target = lexer_.expect(Token::Kind::Word);
      if (target.starts_with("sm_")) module_.target = leadingNumber(target.substr(3));
      if (target == "debug") module_.isUnoptimised = true;
    } while (lexer_.accept(','));

    if (!lexer_.acceptDirective("address_size") || parseCount(lexer_) != 64) {
      throw Unsupported(".address_size 32");
    }
  }

  void moduleDirective() {
    const bool external = lexer_.acceptDirective("extern");
    std::string_view name = lexer_.expect(Token::Kind::Directive);
    const bool visible = isOneOf(name, {"visible", "weak", "common"});
    if (visible) name = lexer_.expect(Token::Kind::Directive);
    if (name == "entry" || name == "func") {
      function({.isKernel = name == "entry", .visible = visible});
    } else if (name == "file") {
      file();
    } else if (name == "section") {
      skipPast('}');
    } else if (name == "pragma" || name == "alias") {
      skipPast(';');
    } else if (const std::optional<Space> space = spaceNamed(name)) {
      declarations({.space = *space, .external = external, .visible = visible}, module_.variables);
    } else {
      throw Unsupported("." + std::string(name));
    }
  }

  void skipPast(char punctuation) {
    while (!lexer_.accept(punctuation)) {
      lexer_.take();
    }
  }

  void file() {
    const int index = parseCount(lexer_);
    module_.files[index] = unescape(lexer_.expect(Token::Kind::String));
    while (lexer_.accept(',')) {
      lexer_.expect(Token::Kind::Number);  // its time stamp and size
    }
  }

  // The type and alignment that the variables of one declaration share.
  void qualifiers(Variable& variable) {
    bool pointee = false;  // what follows .ptr describes the memory that is pointed at
    while (lexer_.at(Token::Kind::Directive)) {
      const std::string_view name = lexer_.take().text;
      if (name == "align") {
        const unsigned alignment = parseCount(lexer_);
        if (!std::has_single_bit(alignment)) lexer_.fail("an alignment must be a power of two");
        if (!pointee) variable.alignment = alignment;
      } else if (name == "ptr") {
        pointee = true;
      } else if (name == "attribute") {
        skipPast(')');
        variable.managed = true;
      } else if (const std::optional<Type> type = typeNamed(name)) {
        variable.type = *type;
      } else if (!pointee) {
        variable.unsupported = "." + std::string(name);
      }
    }
    variable.bytes = variable.type.bytes;
    variable.alignment = std::max(variable.alignment, variable.bytes);
  }

  Variable declarator(Variable variable) {
    variable.name = lexer_.expect(Token::Kind::Word);
    if (lexer_.accept('<')) {
      variable.numbered = parseCount(lexer_);
      lexer_.expect('>');
    }
    int dimensions = 0;
    for (; lexer_.accept('['); ++dimensions) {
      variable.bytes *= lexer_.at(']') ? 0 : parseCount(lexer_);
      if (variable.bytes > kLargestVariable) lexer_.fail("the array is too large");
      lexer_.expect(']');
    }
    if (lexer_.accept('=')) {
      flatten(parseExpression(lexer_), variable.initialValues);
      if (dimensions > 1) variable.unsupported = "[][] = {{...}}";
      const std::uint64_t given = variable.initialValues.size() * variable.type.bytes;
      if (variable.bytes == 0) variable.bytes = given;
      if (given > variable.bytes && variable.unsupported.empty()) lexer_.fail("too many values");
    }
    return variable;
  }

  void declarations(Variable common, std::vector<Variable>& variables) {
    qualifiers(common);
    do {
      variables.push_back(declarator(common));
    } while (lexer_.accept(','));
    lexer_.expect(';');
  }

  void parameters(std::vector<Variable>& variables) {
    if (!lexer_.accept('(') || lexer_.accept(')')) return;
    do {
      const std::optional<Space> space = spaceNamed(lexer_.expect(Token::Kind::Directive));
      if (!space) lexer_.fail("expected .param");
      Variable variable{.space = *space};
      qualifiers(variable);
      variables.push_back(declarator(variable));
    } while (lexer_.accept(','));
    lexer_.expect(')');
  }

  void function(Function result) {
    if (!result.isKernel) parameters(result.results);
    result.name = lexer_.expect(Token::Kind::Word);
    parameters(result.parameters);
    while (lexer_.at(Token::Kind::Directive)) {
      tuningDirective(result);
    }
    if (lexer_.accept(';')) return;
    lexer_.expect('{');
    location_ = -1;
    body(result, 0, 0);
    module_.functions.push_back(std::move(result));
  }

  void tuningDirective(Function& function) {
    const std::string_view name = lexer_.take().text;
    if (name == "pragma") {
      skipPast(';');
      return;
    }
    std::array<std::uint32_t, 3> values{1, 1, 1};
    for (std::uint32_t& value : values) {
      if (lexer_.at(Token::Kind::Number)) value = parseCount(lexer_);
      if (!lexer_.accept(',')) break;
    }
    if (name == "maxntid") {
      function.maxThreads = std::uint64_t{values[0]} * values[1] * values[2];
    } else if (name == "reqntid") {
      function.requiredBlock = values;
    } else if (!isOneOf(name, {"minnctapersm", "maxnctapersm", "maxnreg", "noreturn"})) {
      function.unsupported = "." + std::string(name);
    }
  }

  void body(Function& function, int scope, int depth) {
    if (depth > kDeepestScope) lexer_.fail("braces are nested too deeply");
    while (!lexer_.accept('}')) {
      if (lexer_.accept('{')) {
        function.enclosingScope.push_back(scope);
        body(function, static_cast<int>(function.enclosingScope.size()) - 1, depth + 1);
      } else if (lexer_.at(Token::Kind::Directive)) {
        bodyDirective(function, scope);
      } else if (!lexer_.accept(';')) {
        labelOrStatement(function, scope);
      }
    }
  }

  void bodyDirective(Function& function, int scope) {
    const bool external = lexer_.acceptDirective("extern");
    const std::string_view name = lexer_.expect(Token::Kind::Directive);
    if (name == "loc") {
      location();
    } else if (const std::optional<Space> space = spaceNamed(name)) {
      declarations({.space = *space, .external = external, .scope = scope}, function.variables);
    } else if (isOneOf(name, {"pragma", "callprototype", "calltargets"})) {
      if (name == "pragma" && lexer_.peek().text.find("nounroll") != std::string_view::npos)
        function.notUnrolled.push_back(static_cast<std::uint32_t>(function.statements.size()));
      skipPast(';');
    } else {
      throw Unsupported("." + std::string(name));
    }
  }

  using Position = std::array<int, 3>;  // file, line, column

  Position position() { return {parseCount(lexer_), parseCount(lexer_), parseCount(lexer_)}; }

  int addLocation(const Position& where, int inlinedAt) {
    module_.locations.push_back({where[0], where[1], inlinedAt});
    return latestAt_[where] = static_cast<int>(module_.locations.size()) - 1;
  }

  void location() {
    const Position where = position();
    int inlinedAt = -1;
    while (lexer_.accept(',')) {
      if (lexer_.expect(Token::Kind::Word) == "inlined_at") {
        const Position caller = position();
        inlinedAt = latestAt_.contains(caller) ? latestAt_[caller] : addLocation(caller, -1);
        continue;
      }
      lexer_.take();  // the label of the function's name
      if (lexer_.accept('+')) parseCount(lexer_);
    }
    location_ = addLocation(where, inlinedAt);
  }

  void labelOrStatement(Function& function, int scope) {
    Statement statement{.scope = scope, .location = location_, .ptxLine = lexer_.peek().line};
    if (lexer_.accept('@')) statement.guard = parseExpression(lexer_);
    statement.opcode = lexer_.expect(Token::Kind::Word);
    if (!statement.guard && lexer_.accept(':')) {
      if (lexer_.acceptDirective("branchtargets")) return switchTable(statement.opcode);
      const auto next = static_cast<std::uint32_t>(function.statements.size());
      function.labels.push_back({statement.opcode, scope, next});
      return;
    }
    while (lexer_.at(Token::Kind::Directive)) {
      statement.modifiers.emplace_back(lexer_.take().text);
    }
    while (!lexer_.accept(';')) {
      if (!statement.operands.empty()) lexer_.expect(',');
      statement.operands.push_back(parseExpression(lexer_));
    }
    if (statement.opcode == "brx") return switchTables_.expand(statement, function);
    if (!expandMatrixMove(statement, function)) function.statements.push_back(std::move(statement));
  }

  void switchTable(const std::string& name) {
    std::vector<std::string> labels;
    do {
      labels.emplace_back(lexer_.expect(Token::Kind::Word));
    } while (lexer_.accept(','));
    lexer_.expect(';');
    switchTables_.define(name, std::move(labels));
  }

  Lexer lexer_;
  Module module_;
  SwitchTables switchTables_;
  int location_ = -1;
  std::map<Position, int> latestAt_;
};

}  // namespace

bool looksLikePtx(std::string_view text) {
  try {
    return Lexer(text).acceptDirective("version");
  } catch (const InvalidPtx&) {
    return false;
  }
}

Module parse(std::string_view text) {
  Module module = Parser(text).module();
  if (module.isUnoptimised) addDebugInfo(readDebugInfo(text), module);
  return module;
}

}  // namespace warpbook::simulator::ptx
