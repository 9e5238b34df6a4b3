#include "simulator/ptx/catalogue.hpp"

#include <bit>

#include "base/demangle.hpp"
#include "simulator/ptx/address.hpp"
#include "simulator/ptx/expression.hpp"

namespace warpbook::simulator::ptx {
namespace {

void notePointers(const Expression& expression, Catalogue& catalogue) {
  const auto found = catalogue.functions.find(expression.name);
  if (found != catalogue.functions.end() && !found->second->isKernel) {
    catalogue.pointedAt.insert(expression.name);
  }
  for (const Expression& item : expression.items) {
    notePointers(item, catalogue);
  }
}

}  // namespace

std::string sourceName(const std::string& symbol) {
  const std::string name = demangled(symbol);
  const std::size_t scope = name.rfind("::");
  return scope == name.npos ? name : name.substr(scope + 2);
}

Catalogue::Catalogue(const Module& parsed) : module(parsed) {
  for (const Function& function : module.functions) {
    functions.try_emplace(function.name, &function);
  }
  for (const Variable& variable : module.variables) {
    const Variable*& known = variables[keyOf(variable)];
    if (known == nullptr || known->external) known = &variable;
    for (const Expression& value : variable.initialValues) {
      notePointers(value, *this);
    }
  }
  for (const Function& function : module.functions) {
    for (const Statement& statement : function.statements) {
      if (statement.opcode == "mov" && statement.operands.size() == 2) {
        notePointers(statement.operands[1], *this);
      }
    }
  }
}

std::optional<std::uint64_t> Catalogue::initialBits(const Expression& value, Type type) const {
  if (value.form != Expression::Form::Name) return constantBits(value, type);
  if (value.items.size() == 1) {
    const std::optional<std::uint64_t> inner = initialBits(value.items[0], kU64);
    if (inner && value.name == "generic") return *inner + value.bits;
    // 0xFF00(name) is one byte of an address.
    if (!inner || !value.name.empty() || value.bits == 0) return std::nullopt;
    return (*inner & value.bits) >> std::countr_zero(value.bits);
  }
  if (const auto found = addresses.find(value.name); found != addresses.end()) {
    return found->second + value.bits;
  }
  if (variables.contains(value.name)) return std::nullopt;
  // Tables of virtual functions also name some that the module leaves out.
  return functionAddress(value.name);
}

}  // namespace warpbook::simulator::ptx
