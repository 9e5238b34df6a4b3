// Builds one Instruction from one statement. Each opcode's rule takes the modifiers that it
// understands; if any is left over the statement is refused, so none is ever silently ignored.
#pragma once

#include <initializer_list>
#include <span>

#include "simulator/ptx/symbols.hpp"

namespace warpbook::simulator {

class Decoder {
 public:
  Decoder(const ptx::Statement& statement, ptx::Symbols& symbols);

  [[nodiscard]] const std::string& opcode() const { return statement_.opcode; }
  [[nodiscard]] std::string spelling() const;
  [[nodiscard]] const ptx::Variable* variable(const std::string& name) const {
    return symbols_.variable(name, statement_.scope);
  }
  [[nodiscard]] ptx::Symbols& symbols() const { return symbols_; }

  bool take(std::string_view modifier);
  // The position in the list of the one that was present.
  std::optional<int> takeOneOf(std::initializer_list<std::string_view> modifiers);
  // The same, but the statement is refused if none is.
  int require(std::initializer_list<std::string_view> modifiers);
  // Takes the modifier that is this letter and then a digit, such as m16n8k8.
  std::string takeNumbered(char letter);
  Type takeType();
  std::optional<Type> takeTypeIfAny();
  Space takeSpace();

  [[nodiscard]] std::size_t operandCount() const { return statement_.operands.size(); }
  void expectOperands(std::size_t count) const;
  [[nodiscard]] const ptx::Expression& operand(std::size_t index) const;
  // The members of a {list}, or else the operand alone.
  [[nodiscard]] std::span<const ptx::Expression> items(std::size_t index) const;

  // Loads, stores and conversions may keep a narrow value in a wider register.
  enum class Fit { Exact, OrWider };
  void addResult(const ptx::Expression& expression, Type type, Fit fit = Fit::Exact);
  void addSource(const ptx::Expression& expression, Type type, Fit fit = Fit::Exact);
  // The same, for an instruction that keeps its operands elsewhere.
  Operand resultRow(const ptx::Expression& expression, Type type, Fit fit = Fit::Exact);
  Operand sourceRow(const ptx::Expression& expression, Type type, Fit fit = Fit::Exact);
  void addResult(Operand row);
  void addSource(Operand row);
  // The usual form: one result, then the sources.
  void addOperands(Type result, std::initializer_list<Type> sources);
  // Becomes sources[0] and the displacement. The instruction's space must be set.
  void addAddress(const ptx::Expression& expression);
  void setTarget(const ptx::Expression& expression);

  [[noreturn]] void refuse() const;
  [[noreturn]] void fail(const std::string& problem) const;
  void refuseLeftovers() const;

  Instruction instruction;

 private:
  Operand row(const ptx::Expression& expression, Type type);
  void checkFit(Operand operand, Type type, Fit fit) const;

  const ptx::Statement& statement_;
  ptx::Symbols& symbols_;
  std::vector<std::string_view> modifiers_;
};

// The rule for each opcode that can be run.
using InstructionSet = std::map<std::string_view, void (*)(Decoder&)>;

}  // namespace warpbook::simulator
