#include "simulator/ptx/debug_info.hpp"

#include <algorithm>
#include <tuple>

#include "simulator/dwarf/debug_entries.hpp"
#include "simulator/ptx/source_types.hpp"
#include "simulator/ptx/syntax.hpp"

namespace warpbook::simulator::ptx {
namespace {

using Tag = dwarf::DebugEntry::Tag;
using Entries = std::vector<dwarf::DebugEntry>;

// Of one variable. Damaged lists can be shared by all, which would take long to read.
constexpr std::size_t kMostStays = 1024;

void measure(const Entries& entries, std::uint64_t position, SourceVariable& variable) {
  std::uint64_t elements = 1;
  bool isArray = false;
  for (int link = 0; link < dwarf::kLongestChain; ++link) {
    const dwarf::DebugEntry* type = dwarf::entryAt(entries, position);
    if (type == nullptr) return;
    if (type->tag == Tag::Array) {
      // A typedef of an array makes one array hold another.
      variable.columns = type->columns == 0 && isArray ? type->elements : type->columns;
      isArray = true;
      elements = dwarf::productOfSizes(elements, type->elements);
    } else if (type->bytes || type->isAddress()) {
      variable.elementBytes =
          dwarf::productOfSizes(1, type->bytes.value_or(dwarf::kDebugAddressBytes));
      variable.bytes = dwarf::productOfSizes(elements, variable.elementBytes);
      return;
    }
    position = type->type;  // through an array, a typedef, const or volatile
  }
}

// With what only the declaration that it completes, or inlines, says about it.
dwarf::DebugEntry completed(const Entries& entries, dwarf::DebugEntry entry) {
  const dwarf::DebugEntry* declaration = dwarf::entryAt(entries, entry.origin);
  for (int link = 0; link < dwarf::kLongestChain && declaration != nullptr; ++link) {
    if (entry.name.empty()) entry.name = declaration->name;
    if (entry.type == 0) entry.type = declaration->type;
    if (entry.line == 0) entry.line = declaration->line;
    if (entry.file == 0) entry.file = declaration->file;
    declaration = dwarf::entryAt(entries, declaration->origin);
  }
  return entry;
}

struct PlaceInMemory {
  std::string_view symbol;
  std::uint64_t offset = 0;
};

// Nothing unless the expression is a symbol's address, perhaps plus a number.
std::optional<PlaceInMemory> placeInMemory(const dwarf::DebugSection& info,
                                           std::string_view expression) {
  constexpr std::uint64_t kAddress = 0x03;
  dwarf::ByteReader reader(expression);
  if (reader.atEnd() || reader.fixed(1) != kAddress) return std::nullopt;
  PlaceInMemory place{.symbol = info.symbolAt(reader.place() - info.bytes.data())};
  place.offset = reader.fixed(dwarf::kDebugAddressBytes);
  while (!reader.atEnd()) {
    if (reader.fixed(1) != dwarf::kAddConstant) return std::nullopt;
    place.offset += reader.varying();
  }
  if (place.symbol.empty()) return std::nullopt;
  return place;
}

// Empty unless the expression is DW_OP_regx, whose operand is the letters of the register's name
// packed into a number.
std::string registerIn(std::string_view expression) {
  constexpr std::uint64_t kRegister = 0x90;
  dwarf::ByteReader reader(expression);
  if (reader.atEnd() || reader.fixed(1) != kRegister) return {};
  std::string name;
  for (std::uint64_t letters = reader.varying(); letters != 0; letters >>= 8) {
    name.insert(name.begin(), static_cast<char>(letters));
  }
  return reader.atEnd() ? name : "";
}

std::vector<ScopedVariable::Stay> staysOf(const dwarf::DebugEntry& entry,
                                          const dwarf::DebugSection& lists) {
  if (!entry.locationList) return {{.inRegister = registerIn(entry.location)}};
  // With no lists, the checks can still name what is in memory.
  if (*entry.locationList >= lists.bytes.size()) return {};
  std::vector<ScopedVariable::Stay> stays;
  dwarf::ByteReader reader(std::string_view(lists.bytes).substr(*entry.locationList));
  const auto label = [&] {
    return std::string(
        lists.symbolAt(reader.take(dwarf::kDebugAddressBytes).data() - lists.bytes.data()));
  };
  while (stays.size() < kMostStays) {
    ScopedVariable::Stay stay{.from = label(), .to = label()};
    if (stay.from.empty()) break;
    stay.inRegister = registerIn(reader.take(reader.fixed(2)));
    stays.push_back(std::move(stay));
  }
  return stays;
}

// The label at which the function that it is in begins. Empty if there is none.
std::string_view findScope(const Entries& entries, const dwarf::DebugEntry& entry,
                           ScopedVariable& variable) {
  const dwarf::DebugEntry* scope = &entry;
  for (int link = 0; link < dwarf::kLongestChain && scope->parent; ++link) {
    scope = &entries[*scope->parent];
    if (variable.scopeBegin.empty()) {
      variable.scopeBegin = scope->beginLabel;
      variable.scopeEnd = scope->endLabel;
    }
    if (scope->tag == Tag::Function) return scope->beginLabel;
  }
  return {};
}

// A function that is inlined twice describes its variables twice.
void sortAndDropRepeats(std::vector<SourceVariable>& variables) {
  std::ranges::sort(variables, {}, [](const SourceVariable& variable) {
    return std::tie(variable.offset, variable.bytes, variable.name, variable.elementBytes);
  });
  variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
}

DebugInfo read(std::string_view ptxText) {
  const dwarf::DebugSection info = dwarf::readDebugSection(ptxText, ".debug_info");
  if (info.bytes.empty()) return {};
  const Entries entries =
      dwarf::readDebugEntries(dwarf::readDebugSection(ptxText, ".debug_abbrev"), info);
  const dwarf::DebugSection lists = dwarf::readDebugSection(ptxText, ".debug_loc");
  SourceTypes types(entries);
  DebugInfo result;
  for (const dwarf::DebugEntry& partial : entries) {
    if (partial.tag != Tag::Variable && partial.tag != Tag::Parameter) continue;
    const dwarf::DebugEntry entry = completed(entries, partial);
    ScopedVariable scoped{dwarf::plainName(entry.name), types.at(entry.type), entry.file,
                          entry.line};
    if (const std::optional<PlaceInMemory> place = placeInMemory(info, entry.location)) {
      scoped.symbol = place->symbol;
      scoped.offset = place->offset;
      SourceVariable variable{scoped.name, place->offset};
      measure(entries, entry.type, variable);
      result.variables[scoped.symbol].push_back(std::move(variable));
      result.types[scoped.symbol] = scoped.type;
    } else {
      scoped.stays = staysOf(entry, lists);
    }
    const std::string_view function = findScope(entries, entry, scoped);
    if (function.empty() || scoped.name.empty()) continue;
    result.locals[std::string(function)].push_back(std::move(scoped));
  }
  for (auto& [symbol, variables] : result.variables) {
    sortAndDropRepeats(variables);
  }
  return result;
}

}  // namespace

DebugInfo readDebugInfo(std::string_view ptxText) {
  try {
    return read(ptxText);
  } catch (const dwarf::UnreadableDebugInfo&) {
    return {};
  }
}

void addDebugInfo(DebugInfo info, Module& module) {
  const auto describe = [&](std::vector<Variable>& variables) {
    for (Variable& variable : variables) {
      const auto found = info.variables.find(variable.name);
      if (found == info.variables.end()) continue;
      variable.holds = std::move(found->second);
      variable.sourceType = info.types[variable.name];
    }
  };
  describe(module.variables);
  for (Function& function : module.functions) {
    describe(function.variables);
    if (function.labels.empty()) continue;
    const auto found = info.locals.find(function.labels.front().name);
    if (found != info.locals.end()) function.locals = std::move(found->second);
  }
}

}  // namespace warpbook::simulator::ptx
