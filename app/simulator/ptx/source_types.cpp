#include "simulator/ptx/source_types.hpp"

#include <algorithm>
#include <bit>

namespace warpbook::simulator::ptx {
namespace {

using Tag = dwarf::DebugEntry::Tag;
using Kind = report::Scalar::Kind;

constexpr int kMostEffort = 256;

// From DWARF's encodings. An enumeration has none.
Kind kindOf(const dwarf::DebugEntry& type) {
  if (type.isAddress()) return Kind::Pointer;
  if (type.encoding == 0x02) return Kind::Bool;
  if (type.encoding == 0x04) return Kind::Float;
  return type.encoding >= 0x07 ? Kind::Unsigned : Kind::Signed;
}

bool isAggregate(Tag tag) {
  return tag == Tag::Structure || tag == Tag::Class || tag == Tag::Union;
}

std::uint64_t bytesOf(const dwarf::DebugEntry* type) {
  if (type == nullptr) return 0;
  return dwarf::productOfSizes(
      1, type->bytes.value_or(type->isAddress() ? dwarf::kDebugAddressBytes : 0));
}

}  // namespace

// Without typedefs, const and the like.
const dwarf::DebugEntry* SourceTypes::bare(std::uint64_t position) const {
  const dwarf::DebugEntry* type = dwarf::entryAt(entries_, position);
  for (int link = 0; link < dwarf::kLongestChain && type != nullptr; ++link) {
    if (type->bytes || type->isAddress() || type->tag == Tag::Array) return type;
    type = dwarf::entryAt(entries_, type->type);
  }
  return nullptr;
}

void SourceTypes::flatten(std::uint64_t position, const report::Field& within,
                          std::vector<Leaf>& leaves) {
  const dwarf::DebugEntry* type = bare(position);
  const auto hasRoom = [&] { return leaves.size() < SourceType::kMostFields && --effortLeft_ > 0; };
  if (type == nullptr || !hasRoom()) return;
  const auto part = [&](const std::string& name, std::uint64_t offset) {
    return report::Field{within.name + name, static_cast<std::uint32_t>(within.offset + offset)};
  };
  const std::uint64_t bytes = bytesOf(type);
  if (type->tag == Tag::Array) {
    const std::uint64_t stride = bytesOf(bare(type->type));
    const std::uint64_t columns = type->columns;
    for (std::uint64_t index = 0; index < type->elements && stride > 0 && hasRoom(); ++index) {
      const std::string row = columns > 0 ? "[" + std::to_string(index / columns) + "]" : "";
      const std::string name = row + "[" + std::to_string(columns > 0 ? index % columns : index);
      flatten(type->type, part(name + "]", index * stride), leaves);
    }
  } else if (type->name == "__half") {
    leaves.push_back({{within.name, within.offset, {Kind::Float, 2}}});
  } else if (isAggregate(type->tag)) {
    const std::size_t own = type - entries_.data();
    for (std::size_t index = own + 1; index < type->end && hasRoom(); ++index) {
      const dwarf::DebugEntry& member = entries_[index];
      if (member.tag != Tag::Member || member.parent != own || !member.memberOffset) continue;
      // nvcc lists a base class as a member with such a name.
      const bool isNameless = member.name.empty() || member.name.starts_with("__b_");
      const std::string name = isNameless ? "" : "." + dwarf::plainName(member.name);
      flatten(member.type, part(name, *member.memberOffset), leaves);
    }
  } else if (std::has_single_bit(bytes) && bytes <= 8) {
    const report::Scalar scalar{kindOf(*type), static_cast<std::uint8_t>(bytes)};
    leaves.push_back({{within.name, within.offset, scalar}, type->isAddress() ? type->type : 0});
  }
}

std::vector<SourceTypes::Leaf> SourceTypes::leavesOf(std::uint64_t position) {
  std::vector<Leaf> leaves;
  effortLeft_ = kMostEffort;
  flatten(position, {}, leaves);
  return leaves;
}

Element SourceTypes::elementOf(std::uint64_t position) {
  Element element;
  const dwarf::DebugEntry* type = bare(position);
  if (type != nullptr && type->tag == Tag::Array) {
    element.columns = type->columns;
    type = bare(type->type);
  }
  if (type == nullptr) return element;
  element.bytes = bytesOf(type);
  for (Leaf& leaf : leavesOf(type->position)) {
    element.fields.push_back(std::move(leaf.field));
  }
  return element;
}

std::shared_ptr<const SourceType> SourceTypes::at(std::uint64_t position) {
  std::shared_ptr<const SourceType>& known = known_[position];
  if (known) return known;
  SourceType type{.element = elementOf(position)};
  for (Leaf& leaf : leavesOf(position)) {
    type.fields.push_back(std::move(leaf.field));
    type.pointees.push_back(elementOf(leaf.pointee));
  }
  return known = std::make_shared<const SourceType>(std::move(type));
}

}  // namespace warpbook::simulator::ptx
