#include "simulator/dwarf/debug_entries.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace warpbook::simulator::dwarf {
namespace {

// Both with the numbers that the DWARF standard gives them.
enum class Attribute : std::uint64_t {
  Location = 0x02,
  Name = 0x03,
  ByteSize = 0x0B,
  LowAddress = 0x11,
  HighAddress = 0x12,
  Producer = 0x25,
  UpperBound = 0x2F,
  AbstractOrigin = 0x31,
  Count = 0x37,
  MemberLocation = 0x38,
  DeclaredFile = 0x3A,
  DeclaredLine = 0x3B,
  Encoding = 0x3E,
  Specification = 0x47,
  Type = 0x49,
  Ranges = 0x55,
};

enum class Form : std::uint64_t {
  Address = 0x01,
  Block2 = 0x03,
  Block4 = 0x04,
  Data2 = 0x05,
  Data4 = 0x06,
  Data8 = 0x07,
  String = 0x08,
  Block = 0x09,
  Block1 = 0x0A,
  Data1 = 0x0B,
  Flag = 0x0C,
  Signed = 0x0D,
  StringOffset = 0x0E,
  Unsigned = 0x0F,
  ReferenceAddress = 0x10,
  Reference1 = 0x11,
  Reference2 = 0x12,
  Reference4 = 0x13,
  Reference8 = 0x14,
  ReferenceUnsigned = 0x15,
  SectionOffset = 0x17,
  Expression = 0x18,
  FlagPresent = 0x19,
};

constexpr std::size_t kLongestName = 256;
// An attribute can take no bytes, so without a limit a short text could take long to read.
constexpr std::size_t kMostAttributes = 64;

struct Abbreviation {
  DebugEntry::Tag tag{};
  bool hasChildren = false;
  std::vector<std::pair<Attribute, Form>> attributes;
};

using Abbreviations = std::map<std::uint64_t, Abbreviation>;

Abbreviations readAbbreviations(const DebugSection& section, std::uint64_t position) {
  Abbreviations abbreviations;
  ByteReader reader(section.bytes);
  reader.take(position);
  while (!reader.atEnd()) {
    const std::uint64_t code = reader.varying();
    if (code == 0) break;
    Abbreviation& abbreviation = abbreviations[code];
    abbreviation.tag = static_cast<DebugEntry::Tag>(static_cast<std::uint16_t>(reader.varying()));
    abbreviation.hasChildren = reader.fixed(1) != 0;
    while (true) {
      const std::uint64_t attribute = reader.varying();
      const std::uint64_t form = reader.varying();
      if (attribute == 0 && form == 0) break;
      abbreviation.attributes.emplace_back(Attribute{attribute}, Form{form});
      if (abbreviation.attributes.size() > kMostAttributes) {
        throw UnreadableDebugInfo("too many attributes");
      }
    }
  }
  return abbreviations;
}

struct Unit {
  std::uint64_t position = 0;
  std::uint64_t version = 0;
  std::string_view strings;
};

struct Value {
  std::optional<std::uint64_t> number;  // for a reference, a position in the section
  std::string_view bytes;               // of a string or a block
};

Value readValue(ByteReader& reader, Form form, const Unit& unit) {
  switch (form) {
    case Form::Data1:
    case Form::Flag:
      return {reader.fixed(1)};
    case Form::Data2:
      return {reader.fixed(2)};
    case Form::StringOffset: {
      const std::uint64_t position = reader.fixed(4);
      if (position >= unit.strings.size()) return {};
      return {.bytes = ByteReader(unit.strings.substr(position)).text()};
    }
    case Form::Data4:
    case Form::SectionOffset:
      return {reader.fixed(4)};
    case Form::Data8:
    case Form::Address:
      return {reader.fixed(8)};
    case Form::Signed:  // no attribute that is kept can be negative
    case Form::Unsigned:
      return {reader.varying()};
    case Form::FlagPresent:
      return {1};
    case Form::Reference1:
      return {unit.position + reader.fixed(1)};
    case Form::Reference2:
      return {unit.position + reader.fixed(2)};
    case Form::Reference4:
      return {unit.position + reader.fixed(4)};
    case Form::Reference8:
      return {unit.position + reader.fixed(8)};
    case Form::ReferenceUnsigned:
      return {unit.position + reader.varying()};
    case Form::ReferenceAddress:
      return {reader.fixed(unit.version == 2 ? kDebugAddressBytes : 4)};
    case Form::String:
      return {.bytes = reader.text()};
    case Form::Block1:
      return {.bytes = reader.take(reader.fixed(1))};
    case Form::Block2:
      return {.bytes = reader.take(reader.fixed(2))};
    case Form::Block4:
      return {.bytes = reader.take(reader.fixed(4))};
    case Form::Block:
    case Form::Expression:
      return {.bytes = reader.take(reader.varying())};
  }
  throw UnreadableDebugInfo("an unknown form");
}

std::optional<std::uint64_t> memberOffsetIn(const Value& value) {
  ByteReader reader(value.bytes);
  return !reader.atEnd() && reader.fixed(1) == kAddConstant ? reader.varying() : value.number;
}

// `symbol` is the name that stands where the value does, if one does.
void keep(Attribute attribute, const Value& value, std::string_view symbol, DebugEntry& entry) {
  switch (attribute) {
    case Attribute::LowAddress:
      entry.beginLabel = symbol;
      entry.codeStart = value.number.value_or(0);
      break;
    case Attribute::HighAddress:
      entry.endLabel = symbol;
      entry.codeBytes = value.number.value_or(0);
      break;
    case Attribute::Ranges:
      entry.ranges = value.number;
      break;
    case Attribute::Producer:
      entry.producer = value.bytes;
      break;
    case Attribute::MemberLocation:
      entry.memberOffset = memberOffsetIn(value);
      break;
    case Attribute::DeclaredFile:
      entry.file = static_cast<int>(value.number.value_or(0));
      break;
    case Attribute::DeclaredLine:
      entry.line = static_cast<int>(value.number.value_or(0));
      break;
    case Attribute::Encoding:
      entry.encoding = value.number.value_or(0);
      break;
    case Attribute::Name:
      entry.name = value.bytes;
      break;
    case Attribute::Location:
      entry.location = value.bytes;
      entry.locationList = value.number;
      break;
    case Attribute::ByteSize:
      entry.bytes = value.number;
      break;
    case Attribute::UpperBound:
      entry.elements = value.number ? *value.number + 1 : 0;
      entry.bound = value.bytes;
      break;
    case Attribute::Count:
      entry.elements = value.number.value_or(0);
      break;
    case Attribute::AbstractOrigin:
    case Attribute::Specification:
      entry.origin = value.number.value_or(0);
      break;
    case Attribute::Type:
      entry.type = value.number.value_or(0);
      break;
  }
}

// The tables of abbreviations by their positions. A PTX module has one, and a linked program one
// for each unit.
class AbbreviationTables {
 public:
  explicit AbbreviationTables(const DebugSection& section) : section_(section) {}

  const Abbreviations& at(std::uint64_t position) {
    if (position_ != position) table_ = readAbbreviations(section_, position);
    position_ = position;
    return table_;
  }

 private:
  const DebugSection& section_;
  std::optional<std::uint64_t> position_;
  Abbreviations table_;
};

void readUnit(ByteReader& section, const DebugSection& info, AbbreviationTables& tables,
              std::string_view strings, std::vector<DebugEntry>& entries) {
  const char* const start = info.bytes.data();
  Unit unit{.position = static_cast<std::uint64_t>(section.place() - start), .strings = strings};
  ByteReader reader(section.take(section.fixed(4)));
  unit.version = reader.fixed(2);
  // A library that a program was linked with may have a newer version.
  if (unit.version == 5 && !strings.empty()) return;
  const std::uint64_t table = reader.fixed(4);
  if (unit.version < 2 || unit.version > 4 || reader.fixed(1) != kDebugAddressBytes) {
    throw UnreadableDebugInfo("an unknown kind of unit");
  }
  const Abbreviations& abbreviations = tables.at(table);

  std::vector<std::size_t> parents;
  while (!reader.atEnd()) {
    DebugEntry entry{.position = static_cast<std::uint64_t>(reader.place() - start)};
    const std::uint64_t code = reader.varying();
    if (code == 0) {
      if (parents.empty()) continue;
      entries[parents.back()].end = entries.size();
      parents.pop_back();
      continue;
    }
    const auto found = abbreviations.find(code);
    if (found == abbreviations.end()) throw UnreadableDebugInfo("an unknown abbreviation");
    const Abbreviation& abbreviation = found->second;
    entry.tag = abbreviation.tag;
    if (!parents.empty()) entry.parent = parents.back();
    const bool isDimension = entry.tag == DebugEntry::Tag::Subrange && !parents.empty();
    if (isDimension) entry.elements = 0;
    for (const auto& [attribute, form] : abbreviation.attributes) {
      const auto symbol = form == Form::Address ? info.symbolAt(reader.place() - start) : "";
      const Value value = readValue(reader, form, unit);
      // A bound that refers to a variable is not known.
      if (attribute == Attribute::UpperBound && form == Form::Reference4) continue;
      keep(attribute, value, symbol, entry);
    }
    if (isDimension) {
      DebugEntry& array = entries[parents.back()];
      if (&array != &entries.back()) array.columns = entry.elements;
      array.elements = productOfSizes(array.elements, entry.elements);
    }
    if (abbreviation.hasChildren) parents.push_back(entries.size());
    entries.push_back(entry);
  }
}

}  // namespace

const DebugEntry* entryAt(const std::vector<DebugEntry>& entries, std::uint64_t position) {
  const auto found = std::ranges::lower_bound(entries, position, {}, &DebugEntry::position);
  return found != entries.end() && found->position == position ? &*found : nullptr;
}

std::string plainName(std::string_view name) {
  name = name.substr(0, kLongestName);
  if (!name.starts_with("_ZN") || !name.ends_with('E')) return std::string(name);
  std::string_view rest = name.substr(3, name.size() - 4);
  std::string_view last = name;
  while (!rest.empty()) {
    if (rest.starts_with('L')) rest.remove_prefix(1);  // internal linkage
    std::size_t length = 0;
    rest = {std::from_chars(rest.begin(), rest.end(), length).ptr, rest.end()};
    if (length == 0 || length > rest.size()) return std::string(name);
    last = rest.substr(0, length);
    rest.remove_prefix(length);
  }
  return std::string(last);
}

std::uint64_t productOfSizes(std::uint64_t first, std::uint64_t second) {
  constexpr std::uint64_t kLargest = std::uint64_t{1} << 48;
  return second == 0 || first > kLargest / second ? 0 : first * second;
}

std::vector<DebugEntry> readDebugEntries(const DebugSection& abbreviations,
                                         const DebugSection& info, std::string_view strings) {
  AbbreviationTables tables(abbreviations);
  std::vector<DebugEntry> entries;
  ByteReader section(info.bytes);
  while (!section.atEnd()) {
    readUnit(section, info, tables, strings, entries);
  }
  return entries;
}

}  // namespace warpbook::simulator::dwarf
