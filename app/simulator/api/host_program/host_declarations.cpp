#include "simulator/api/host_program/host_declarations.hpp"

#include "simulator/api/host_program/program_image.hpp"
#include "simulator/dwarf/debug_entries.hpp"

namespace warpbook::simulator {
namespace {

using dwarf::DebugEntry;
using Tag = DebugEntry::Tag;

class DeclarationReader {
 public:
  DeclarationReader()
      : abbreviations_{std::string(programSection(".debug_abbrev").contents)},
        info_{std::string(programSection(".debug_info").contents)},
        ranges_(programSection(".debug_ranges").contents),
        entries_(dwarf::readDebugEntries(abbreviations_, info_,
                                         programSection(".debug_str").contents)) {}

  [[nodiscard]] HostDeclarations all() const {
    HostDeclarations found;
    const DebugEntry* unit = nullptr;
    for (const DebugEntry& entry : entries_) {
      if (!entry.parent) unit = &entry;
      if (entry.tag == Tag::Variable || entry.tag == Tag::Parameter || entry.tag == Tag::Member)
        add(entry, *unit, found);
    }
    return found;
  }

 private:
  // The same bytes in the file, which outlasts this reader.
  [[nodiscard]] std::string_view lasting(std::string_view text) const {
    const auto offset = reinterpret_cast<std::uintptr_t>(text.data()) -
                        reinterpret_cast<std::uintptr_t>(info_.bytes.data());
    return offset < info_.bytes.size() ? infoInFile_.substr(offset, text.size()) : text;
  }

  // A definition, or an inlined copy, leaves out what its declaration has said.
  template <class Field>
  [[nodiscard]] Field inherited(const DebugEntry& entry, Field DebugEntry::* field) const {
    const DebugEntry* each = &entry;
    for (int step = 0; each != nullptr && step < dwarf::kLongestChain; ++step) {
      if (each->*field != Field{}) return each->*field;
      each = entryAt(entries_, each->origin);
    }
    return {};
  }

  // Past typedefs and qualifiers.
  [[nodiscard]] const DebugEntry* plainType(std::uint64_t position) const {
    for (int step = 0; step < dwarf::kLongestChain; ++step) {
      const DebugEntry* type = entryAt(entries_, position);
      if (type == nullptr || type->bytes || type->tag == Tag::Array || type->isAddress())
        return type;
      position = type->type;
    }
    return nullptr;
  }

  // Leaves 0 bytes where there is no telling.
  void measure(const DebugEntry* type, HostDeclaration& declaration) const {
    declaration.bytes = 1;
    for (int step = 0; type != nullptr && type->tag == Tag::Array && step < dwarf::kLongestChain;
         ++step, type = plainType(type->type)) {
      for (const DebugEntry* side = type + 1; side < entries_.data() + type->end; ++side) {
        if (!side->bound.empty()) declaration.bounds.push_back(lasting(side->bound));
        if (side->bound.empty())
          declaration.bytes = dwarf::productOfSizes(declaration.bytes, side->elements);
      }
    }
    declaration.bytes =
        dwarf::productOfSizes(declaration.bytes, type != nullptr ? type->bytes.value_or(0) : 0);
  }

  [[nodiscard]] bool isPointerSizedArray(const DebugEntry* type) const {
    if (type != nullptr && type->isAddress()) type = plainType(type->type);
    if (type == nullptr || type->tag != Tag::Array) return false;
    HostDeclaration element;
    measure(plainType(type->type), element);
    return element.bytes * type->elements == sizeof(void*) ||
           element.bytes * type->columns == sizeof(void*);
  }

  [[nodiscard]] std::vector<HostDeclaration::CodeRange> codeOf(const DebugEntry& scope,
                                                               const DebugEntry& unit) const {
    if (!scope.ranges) return {{scope.codeStart, scope.codeStart + scope.codeBytes}};
    std::vector<HostDeclaration::CodeRange> code;
    dwarf::ByteReader reader(ranges_);
    reader.take(*scope.ranges);
    while (true) {
      const std::uint64_t start = reader.fixed(dwarf::kDebugAddressBytes);
      const std::uint64_t end = reader.fixed(dwarf::kDebugAddressBytes);
      if (start == 0 && end == 0) return code;
      code.push_back({unit.codeStart + start, unit.codeStart + end});
    }
  }

  static HostType kindOf(const DebugEntry& type) {
    if (type.tag == Tag::Array) return HostType::Array;
    if (type.isAddress()) return HostType::Pointer;
    const bool hasMembers =
        type.tag == Tag::Structure || type.tag == Tag::Class || type.tag == Tag::Union;
    if (!hasMembers) return HostType::Scalar;
    return type.name.starts_with("array<") ? HostType::Array : HostType::Structure;
  }

  static bool isOptimised(const DebugEntry& unit) {
    const std::size_t flag = unit.producer.rfind(" -O");
    return flag != std::string_view::npos && !unit.producer.substr(flag).starts_with(" -O0");
  }

  void add(const DebugEntry& entry, const DebugEntry& unit, HostDeclarations& found) const {
    const DebugEntry* const type = plainType(inherited(entry, &DebugEntry::type));
    const std::string_view name = lasting(inherited(entry, &DebugEntry::name));
    if (type == nullptr || name.empty()) return;
    if (isPointerSizedArray(type)) found.pointerSizedArrays.insert(name);
    if (entry.location.empty() || !entry.parent) return;
    HostDeclaration declaration{name, kindOf(*type), lasting(entry.location)};
    measure(type, declaration);
    // Optimised code does not keep a bound for as long as its array.
    if (declaration.bytes == 0 || (!declaration.bounds.empty() && isOptimised(unit))) return;
    if (entry.location.front() == kStaticAddress) {
      found.statics.push_back(std::move(declaration));
    } else {
      declaration.scope = codeOf(entries_[*entry.parent], unit);
      found.locals.push_back(std::move(declaration));
    }
  }

  std::string_view infoInFile_ = programSection(".debug_info").contents;
  dwarf::DebugSection abbreviations_;
  dwarf::DebugSection info_;
  std::string_view ranges_;
  std::vector<DebugEntry> entries_;
};

}  // namespace

const HostDeclarations& hostDeclarations() {
  static const HostDeclarations declarations = [] {
    try {
      return DeclarationReader().all();
    } catch (const dwarf::UnreadableDebugInfo&) {
      return HostDeclarations{};
    }
  }();
  return declarations;
}

}  // namespace warpbook::simulator
