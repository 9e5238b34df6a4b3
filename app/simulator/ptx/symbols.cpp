#include "simulator/ptx/symbols.hpp"

#include <algorithm>
#include <charconv>

#include "simulator/ptx/address.hpp"

namespace warpbook::simulator::ptx {
namespace {

constexpr int kModuleScope = -1;

}  // namespace

Symbols::Symbols(Layout& layout, std::uint32_t routine)
    : layout_(layout), function_(*layout.functions[routine]), routine_(routine) {
  for (const auto* list : {&function_.results, &function_.parameters, &function_.variables}) {
    for (const Variable& variable : *list) {
      variables_[{variable.scope, keyOf(variable)}] = &variable;
    }
  }
  for (const Label& label : function_.labels) {
    labels_[{label.scope, label.name}] = label.statement;
  }
  if (inKernel()) layOutKernelParameters();
  layOutFrame();
}

void Symbols::layOutKernelParameters() {
  Kernel& kernel = layout_.kernel;
  for (const Variable& parameter : function_.parameters) {
    const std::uint64_t offset = roundUp(kernel.parameterBytes, parameter.alignment);
    kernel.parameterBytes = offset + parameter.bytes;
    addresses_[&parameter] = offset;
    kernel.parameters.push_back({parameter.name, offset, parameter.bytes});
    if (!parameter.unsupported.empty()) kernel.unsupported = parameter.unsupported;
  }
}

// Every variable starts at a multiple of the widest access, so a caller and its callee agree on the
// places of the arguments whatever alignment each declares.
void Symbols::addToFrame(const Variable& variable, std::uint64_t& usedBytes) {
  std::vector<Slot>& arrays = layout_.kernel.localArrays;
  addresses_[&variable] = localAddress(arrays.size(), 0);
  arrays.push_back({.offset = usedBytes, .bytes = variable.bytes, .routine = routine_});
  usedBytes += roundUp(variable.bytes, kFrameAlignment);
}

void Symbols::divideDepot(const Variable& depot) {
  std::vector<Slot>& arrays = layout_.kernel.localArrays;
  depot_ = arrays.size() - 1;
  for (const SourceVariable& variable : depot.holds) {
    const bool isInside =
        variable.offset < depot.bytes && variable.bytes <= depot.bytes - variable.offset;
    if (variable.bytes == 0 || !isInside) continue;
    const Slot slot{variable.name,  arrays[depot_].offset + variable.offset,
                    variable.bytes, variable.elementBytes,
                    nullptr,        variable.rowBytes(),
                    routine_};
    // Variables of inlined functions may share a place. The largest bounds them all.
    if (depotArrays_.try_emplace(variable.offset, arrays.size()).second) {
      arrays.push_back(slot);
    } else if (slot.bytes > arrays.back().bytes) {
      arrays.back() = slot;
    }
  }
}

std::uint64_t Symbols::stepIntoDepot(std::uint64_t offset) const {
  const std::optional<std::size_t> array = depotArrayAt(offset);
  return array ? localAddress(*array - depot_, 0) : offset;
}

std::optional<std::size_t> Symbols::depotArrayAt(std::uint64_t offset) const {
  const auto found = depotArrays_.find(offset);
  return found != depotArrays_.end() ? std::optional(found->second) : std::nullopt;
}

void Symbols::layOutFrame() {
  std::uint64_t bytes = 0;
  for (const auto* list : {&function_.results, &function_.parameters}) {
    for (const Variable& variable : *list) {
      if (!inKernel() && variable.space == Space::Parameter) addToFrame(variable, bytes);
    }
  }
  routine().argumentBytes = bytes;
  for (const Variable& variable : function_.variables) {
    if (variable.space != Space::Local) continue;
    addToFrame(variable, bytes);
    if (variable.name.starts_with("__local_depot")) divideDepot(variable);
  }
  routine().frameBytes = routine().stackBytes = bytes;
  for (const Statement& statement : function_.statements) {
    if (statement.opcode == "call") layOutCall(statement);
  }
  if (inKernel()) layout_.kernel.localBytes = routine().stackBytes;
}

void Symbols::layOutCall(const Statement& call) {
  std::uint64_t bytes = routine().frameBytes;
  for (const Expression& list : call.operands) {
    for (const Expression& item : list.items) {
      const Variable* argument = variable(item.name, call.scope);
      if (argument == nullptr || argument->space != Space::Parameter) continue;
      // nvcc declares each call's own. One that two calls share would need two places.
      if (addresses_.contains(argument)) layout_.kernel.unsupported = "call with a shared .param";
      addToFrame(*argument, bytes);
    }
  }
  routine().stackBytes = std::max(routine().stackBytes, bytes);
}

const Variable* Symbols::declared(const std::string& key, int scope) const {
  if (scope == kModuleScope) {
    const auto found = layout_.catalogue.variables.find(key);
    return found != layout_.catalogue.variables.end() ? found->second : nullptr;
  }
  const auto found = variables_.find({scope, key});
  return found != variables_.end() ? found->second : nullptr;
}

const Variable* Symbols::variable(const std::string& name, int scope) const {
  const std::size_t stem = name.find_last_not_of("0123456789") + 1;
  std::uint64_t number = 0;
  const bool isNumbered =
      std::from_chars(name.data() + stem, name.data() + name.size(), number).ec == std::errc();
  for (;; scope = function_.enclosingScope[scope]) {
    if (const Variable* found = declared(name, scope)) return found;
    const Variable* series = isNumbered ? declared(name.substr(0, stem) + "<>", scope) : nullptr;
    if (series != nullptr && number < series->numbered) return series;
    if (scope == kModuleScope) return nullptr;
  }
}

std::optional<std::uint32_t> Symbols::label(const std::string& name, int scope) const {
  for (; scope != kModuleScope; scope = function_.enclosingScope[scope]) {
    const auto found = labels_.find({scope, name});
    if (found != labels_.end()) return found->second;
  }
  return std::nullopt;
}

Space Symbols::spaceOf(const Variable& variable) const {
  if (variable.space != Space::Parameter) return variable.space;
  const auto isIt = [&](const Variable& parameter) { return &parameter == &variable; };
  return inKernel() && std::ranges::any_of(function_.parameters, isIt) ? Space::Parameter
                                                                       : Space::Local;
}

std::uint64_t Symbols::addressOf(const Variable& variable) {
  if (!variable.unsupported.empty()) throw Unsupported(variable.unsupported);
  if (variable.space == Space::Shared) return layout_.sharedAddressOf(variable);
  if (const auto found = addresses_.find(&variable); found != addresses_.end())
    return found->second;
  const auto found = layout_.catalogue.addresses.find(variable.name);
  if (found == layout_.catalogue.addresses.end()) throw Unsupported(variable.name);
  if (!variable.holds.empty() && variable.holds[0].columns != 0)
    layout_.kernel.rowBytesAt[found->second] = variable.holds[0].rowBytes();
  return found->second;
}

Operand Symbols::frameRow(std::uint64_t address) {
  if (inKernel()) return constantRow(address, kU64);
  if (!frameRows_.contains(address)) {
    frameRows_.emplace(address, scratchRow(kU64));
    routine().addressRows.push_back({frameRows_[address], address});
  }
  return frameRows_[address];
}

Symbols::Place Symbols::placeOf(const Variable& variable) {
  const std::uint64_t address = addressOf(variable);
  if (spaceOf(variable) == Space::Local) return {frameRow(0), address};
  return {constantRow(0, kU64), address};
}

Operand Symbols::addressRow(const Variable& variable, std::uint64_t offset, Type type) {
  const std::uint64_t address = addressOf(variable) + offset;
  if (spaceOf(variable) != Space::Local) return constantRow(address, type);
  if (type.bytes != 8) throw Unsupported("32-bit .local address");
  return frameRow(address);
}

Operand Symbols::scratchRow(Type type) { return routine().rows.emplace_back(layout_.newRow(type)); }

Operand Symbols::registerRow(const Variable& variable, const std::string& name) {
  if (!variable.unsupported.empty()) throw Unsupported(variable.unsupported);
  const ScopedName key{variable.scope, name};
  if (!rows_.contains(key)) rows_.emplace(key, scratchRow(variable.type));
  return rows_[key];
}

Operand Symbols::carryFlag() { return registerRow({.type = kPredicate}, "CC.CF"); }

}  // namespace warpbook::simulator::ptx
