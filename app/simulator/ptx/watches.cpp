#include "simulator/ptx/watches.hpp"

#include <algorithm>

namespace warpbook::simulator::ptx {
namespace {

bool writes(const Instruction& instruction, Operand row) {
  return std::ranges::count(resultsOf(instruction), row.offset, &Operand::offset) > 0;
}

// DWARF says where a variable is between two labels, as if no branch ever led in between them. It
// is right just after the register is written and just after the first label, so those are the
// times at which it is read.
void addWriters(Symbols& symbols, const ScopedVariable::Stay& stay,
                std::span<const Instruction> code, Watch& watch) {
  const Variable* declared = symbols.variable(stay.inRegister, 0);
  if (declared == nullptr || declared->space != Space::Register || !declared->unsupported.empty())
    return;
  const Operand row = symbols.registerRow(*declared, stay.inRegister);
  const std::optional<std::uint32_t> from = symbols.label(stay.from, 0);
  const std::size_t to = symbols.label(stay.to, 0).value_or(code.size());
  for (std::size_t next = std::max(from.value_or(0), 1U); next < std::min(to, code.size());
       ++next) {
    const Instruction& instruction = code[next - 1];
    if (instruction.flow == Flow::Next && (next == from || writes(instruction, row))) {
      watch.writers.push_back({instruction.origin, row});
    }
  }
}

}  // namespace

void addWatches(Symbols& symbols, std::uint32_t routine, std::span<const Instruction> code) {
  Kernel& kernel = symbols.layout().kernel;
  const auto lineAt = [&](std::size_t index) -> const Line& {
    return kernel.lines[kernel.origins[code[index].origin].line];
  };
  for (const ScopedVariable& variable : symbols.layout().functions[routine]->locals) {
    Watch watch{variable.name, variable.type};
    // Its scope is the lines, from its own on, of the code between its labels.
    const std::size_t end = std::min<std::size_t>(
        symbols.label(variable.scopeEnd, 0).value_or(code.size()), code.size());
    for (std::size_t index = symbols.label(variable.scopeBegin, 0).value_or(0); index < end;
         ++index) {
      const Line& line = lineAt(index);
      if (!line.isStudents || line.file != variable.file) continue;
      watch.first = {line.where.file, variable.line};
      watch.lastLine = std::max({watch.lastLine, line.where.line, variable.line});
    }
    if (watch.lastLine == 0) continue;

    for (const ScopedVariable::Stay& stay : variable.stays) {
      addWriters(symbols, stay, code, watch);
    }
    if (variable.symbol.starts_with("__local_depot")) {
      watch.localArray = symbols.depotArrayAt(variable.offset);
    }
    const auto parameter = std::ranges::find(kernel.parameters, variable.symbol, &Slot::name);
    if (parameter != kernel.parameters.end()) watch.parameter = parameter->offset + variable.offset;
    kernel.watches.push_back(std::move(watch));
  }
}

}  // namespace warpbook::simulator::ptx
