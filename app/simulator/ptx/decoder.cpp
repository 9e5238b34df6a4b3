#include "simulator/ptx/decoder.hpp"

#include <algorithm>

#include "simulator/ptx/address.hpp"
#include "simulator/ptx/expression.hpp"

namespace warpbook::simulator {
namespace {

using Form = ptx::Expression::Form;

// Tells a special register that is not simulated from a register that nobody declared.
bool isOtherSpecialRegister(std::string_view name) {
  static constexpr std::string_view kPrefixes[] = {
      "%aggr_smem", "%clock",  "%cluster",  "%current_graph", "%envreg",     "%globaltimer",
      "%gridid",    "%is_exp", "%ncluster", "%nwarpid",       "%total_smem", "%reserved_smem",
      "%pm",        "%tid",    "%ntid",     "%ctaid",         "%nctaid"};
  return std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

}  // namespace

Decoder::Decoder(const ptx::Statement& statement, ptx::Symbols& symbols)
    : statement_(statement),
      symbols_(symbols),
      modifiers_(statement.modifiers.begin(), statement.modifiers.end()) {
  if (!statement.guard) return;
  instruction.guard = row(*statement.guard, kPredicate);
  checkFit(instruction.guard, kPredicate, Fit::Exact);
}

std::string Decoder::spelling() const {
  std::string text = statement_.opcode;
  for (const std::string& modifier : statement_.modifiers) {
    text += '.';
    text += modifier;
  }
  return text;
}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<int> Decoder::takeOneOf(std::initializer_list<std::string_view> modifiers) {
  int index = 0;
  for (const std::string_view modifier : modifiers) {
    if (take(modifier)) return index;
    ++index;
  }
  return std::nullopt;
}

int Decoder::require(std::initializer_list<std::string_view> modifiers) {
  const std::optional<int> index = takeOneOf(modifiers);
  if (!index) refuse();
  return *index;
}

std::string Decoder::takeNumbered(char letter) {
  for (const std::string_view modifier : modifiers_) {
    if (modifier.size() > 1 && modifier[0] == letter && std::isdigit(modifier[1]) != 0) {
      take(modifier);
      return std::string(modifier);
    }
  }
  refuse();
}

std::optional<Type> Decoder::takeTypeIfAny() {
  for (const std::string_view modifier : modifiers_) {
    if (const std::optional<Type> type = typeNamed(modifier)) {
      take(modifier);
      return type;
    }
  }
  return std::nullopt;
}

Type Decoder::takeType() {
  const std::optional<Type> type = takeTypeIfAny();
  if (!type) refuse();
  return *type;
}

Space Decoder::takeSpace() {
  for (const std::string_view modifier : modifiers_) {
    const std::optional<Space> space = spaceNamed(modifier);
    if (space && space != Space::Register) {
      take(modifier);
      return *space;
    }
  }
  return Space::Generic;
}

void Decoder::expectOperands(std::size_t count) const {
  if (operandCount() != count) fail("wrong number of operands");
}

const ptx::Expression& Decoder::operand(std::size_t index) const {
  if (index >= operandCount()) fail("too few operands");
  return statement_.operands[index];
}

std::span<const ptx::Expression> Decoder::items(std::size_t index) const {
  const ptx::Expression& expression = operand(index);
  if (expression.form != Form::List) return {&expression, 1};
  if (expression.items.empty()) fail("empty list");
  return expression.items;
}

Operand Decoder::row(const ptx::Expression& expression, Type type) {
  if (expression.form != Form::Name) {
    const std::optional<std::uint64_t> bits = ptx::constantBits(expression, type);
    if (!bits) fail("an operand has the wrong type");
    return symbols_.constantRow(*bits, type);
  }
  const ptx::Variable* variable = symbols_.variable(expression.name, statement_.scope);
  if (variable == nullptr) {
    if (const std::optional<Operand> special = symbols_.layout().specialRow(expression.name)) {
      return *special;
    }
    if (symbols_.layout().catalogue.functions.contains(expression.name)) {
      return symbols_.constantRow(functionAddress(expression.name), type);
    }
    // A name with no % is a function's, and one with a dot is part of a vector.
    const bool isRegister = expression.name.starts_with('%') &&
                            expression.name.find('.') == std::string::npos &&
                            !isOtherSpecialRegister(expression.name);
    if (isRegister) fail("unknown register " + expression.name);
    throw Unsupported(expression.name);
  }
  if (variable->space != Space::Register) {
    return symbols_.addressRow(*variable, expression.bits, type);
  }
  if (expression.bits != 0) refuse();
  Operand result = symbols_.registerRow(*variable, expression.name);
  result.negated = expression.negated;
  return result;
}

void Decoder::checkFit(Operand operand, Type type, Fit fit) const {
  const int needed = type == kPredicate ? 0 : std::max<int>(type.bytes, 4);
  const bool wider = fit == Fit::OrWider && needed != 0 && operand.cellBytes > needed;
  if (operand.cellBytes != needed && !wider) fail("an operand has the wrong size");
}

Operand Decoder::resultRow(const ptx::Expression& expression, Type type, Fit fit) {
  if (expression.form != Form::Name || expression.negated) fail("the result needs a register");
  if (expression.name == "_") return symbols_.scratchRow(type);
  const ptx::Variable* variable = symbols_.variable(expression.name, statement_.scope);
  const Operand result = sourceRow(expression, type, fit);
  if (variable == nullptr || variable->space != Space::Register) {
    fail("the result needs a register");
  }
  return result;
}

Operand Decoder::sourceRow(const ptx::Expression& expression, Type type, Fit fit) {
  const Operand source = row(expression, type);
  checkFit(source, type, fit);
  return source;
}

void Decoder::addResult(const ptx::Expression& expression, Type type, Fit fit) {
  addResult(resultRow(expression, type, fit));
}

void Decoder::addSource(const ptx::Expression& expression, Type type, Fit fit) {
  addSource(sourceRow(expression, type, fit));
}

void Decoder::addResult(Operand row) {
  if (instruction.resultCount == instruction.results.size()) refuse();
  instruction.results[instruction.resultCount++] = row;
}

void Decoder::addSource(Operand row) {
  if (instruction.sourceCount == instruction.sources.size()) refuse();
  instruction.sources[instruction.sourceCount++] = row;
}

void Decoder::addOperands(Type result, std::initializer_list<Type> sources) {
  refuseLeftovers();
  if (operandCount() > 1 + sources.size()) refuse();  // a newer form, such as min with three
  addResult(operand(0), result);
  std::size_t index = 1;
  for (const Type type : sources) {
    addSource(operand(index++), type);
  }
}

void Decoder::addAddress(const ptx::Expression& expression) {
  if (expression.form != Form::Address) fail("expected an address");
  instruction.displacement = static_cast<std::int64_t>(expression.bits);
  instruction.touchesMemory = true;
  if (expression.name.empty()) {
    addSource(symbols_.constantRow(0, kU64));
    return;
  }
  const ptx::Variable* variable = symbols_.variable(expression.name, statement_.scope);
  if (variable == nullptr) fail("unknown name " + expression.name);
  if (variable->space != Space::Register) {
    if (instruction.space == Space::Generic || instruction.space == Space::Parameter) {
      instruction.space = symbols_.spaceOf(*variable);
    }
    const ptx::Symbols::Place place = symbols_.placeOf(*variable);
    instruction.displacement = static_cast<std::int64_t>(expression.bits + place.displacement);
    addSource(place.row);
    return;
  }
  if (instruction.space == Space::Parameter && !symbols_.inKernel())
    instruction.space = Space::Local;
  const Operand base = row({.form = Form::Name, .name = expression.name}, kU64);
  checkFit(base, kU32, Fit::OrWider);
  addSource(base);
}

void Decoder::setTarget(const ptx::Expression& expression) {
  const std::optional<std::uint32_t> target = symbols_.label(expression.name, statement_.scope);
  if (!target) fail("unknown label " + expression.name);
  instruction.target = *target;
}

void Decoder::refuse() const { throw Unsupported(spelling()); }

void Decoder::fail(const std::string& problem) const {
  throw InvalidPtx(statement_.ptxLine, spelling() + ": " + problem);
}

void Decoder::refuseLeftovers() const {
  if (!modifiers_.empty()) refuse();
}

}  // namespace warpbook::simulator
