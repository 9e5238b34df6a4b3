#include "simulator/ptx/layout.hpp"

#include <algorithm>

#include "simulator/ptx/address.hpp"

namespace warpbook::simulator::ptx {
namespace {

constexpr std::uint32_t kCacheLine = 64;
// A block of 32 warps then needs at most 1 GiB of this computer's memory.
constexpr std::uint32_t kMostRegisterBytes = 32 << 20;

// Those that end in a dot take an axis.
constexpr std::pair<std::string_view, Special> kSpecials[] = {
    {"%tid.", Special::ThreadIndex},
    {"%ntid.", Special::BlockSize},
    {"%ctaid.", Special::BlockIndex},
    {"%nctaid.", Special::GridSize},
    {"%laneid", Special::Lane},
    {"%lanemask_eq", Special::LanesEqual},
    {"%lanemask_lt", Special::LanesBelow},
    {"%lanemask_le", Special::LanesUpTo},
    {"%lanemask_gt", Special::LanesAbove},
    {"%lanemask_ge", Special::LanesFrom},
    {"%warpid", Special::WarpIndex},
    {"%smid", Special::Multiprocessor},
    {"%nsmid", Special::MultiprocessorCount},
    {"%dynamic_smem_size", Special::DynamicSharedBytes},
    {"%envreg1", Special::GridWorkspaceHigh},
    {"%envreg2", Special::GridWorkspaceLow},
};

// Registers that read the same in every launch that the simulator accepts. It has no clusters.
std::optional<std::uint64_t> fixedValue(std::string_view name) {
  if (name.starts_with("%envreg") && name != "%envreg1" && name != "%envreg2") return 0;
  if (name == "%cluster_ctarank") return 0;
  if (name == "%cluster_nctarank") return 1;
  if (name == "%nwarpid") return 64;
  if (name == "%reserved_smem_offset_0" || name == "%reserved_smem_offset_1") {
    return sharedAddress(kReservedShared);
  }
  return std::nullopt;
}

}  // namespace

Layout::Layout(const Catalogue& names, const Function& entry, Kernel& product)
    : catalogue(names), kernel(product), functions{&entry} {
  kernel.registerBytes = kCacheLine;
  kernel.sharedArrays.resize(kFixedSharedArrays);
  kernel.localArrays.resize(1);
}

Operand Layout::newRow(Type type) {
  if (kernel.registerBytes > kMostRegisterBytes) throw Unsupported(".reg > 1 MiB");
  if (type != kPredicate) {
    const Operand row{kernel.registerBytes, std::max<std::uint8_t>(type.bytes, 4)};
    kernel.registerBytes += kLanes * row.cellBytes;
    return row;
  }
  // Predicates share cache lines of their own, which keeps every row aligned.
  if (nextPredicate_ % kCacheLine == 0) {
    nextPredicate_ = kernel.registerBytes;
    kernel.registerBytes += kCacheLine;
  }
  return {std::exchange(nextPredicate_, nextPredicate_ + sizeof(LaneMask))};
}

Operand Layout::constantRow(std::uint64_t bits, Type type) {
  if (type == kPredicate) return {.negated = bits == 0};
  const std::pair key{bits, type.bytes == 8 ? 8 : 4};
  if (!constants_.contains(key)) {
    constants_.emplace(key, newRow(type));
    kernel.constants.push_back({constants_[key], bits});
  }
  return constants_[key];
}

std::optional<Operand> Layout::specialRow(const std::string& name) {
  if (specials_.contains(name)) return specials_[name];
  if (const std::optional<std::uint64_t> value = fixedValue(name)) return constantRow(*value, kU32);
  const bool hasAxis = name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z");
  const std::string stem = hasAxis ? name.substr(0, name.size() - 1) : name;
  for (const auto& [spelling, special] : kSpecials) {
    if (spelling != stem) continue;
    specials_.emplace(name, newRow(kU32));
    kernel.specials.push_back({specials_[name], special, hasAxis ? name.back() - 'x' : 0});
    return specials_[name];
  }
  return std::nullopt;
}

std::uint64_t Layout::sharedAddressOf(const Variable& variable) {
  const std::uint64_t elementBytes = variable.holds.empty() ? 0 : variable.holds[0].elementBytes;
  const std::uint64_t rowBytes = variable.holds.empty() ? 0 : variable.holds[0].rowBytes();
  // Every extern __shared__ array starts at the same address.
  if (variable.external) {
    dynamicAlignment_ = std::max(dynamicAlignment_, variable.alignment);
    Slot& slot = kernel.sharedArrays[kDynamicShared];
    if (slot.name.empty())
      slot = {sourceName(variable.name), 0, 0, elementBytes, variable.sourceType, rowBytes};
    return sharedAddress(kDynamicShared);
  }
  const auto [found, isNew] = sharedAddresses_.try_emplace(&variable);
  if (!isNew) return found->second;
  const std::uint64_t offset = roundUp(kernel.staticSharedBytes, variable.alignment);
  kernel.staticSharedBytes = offset + variable.bytes;
  if (kernel.sharedArrays.size() == kMostSharedArrays) {
    return found->second = sharedAddress(kWholeShared) + offset;
  }
  kernel.sharedArrays.push_back({sourceName(variable.name), offset, variable.bytes, elementBytes,
                                 variable.sourceType, rowBytes});
  return found->second = sharedAddress(kernel.sharedArrays.size() - 1);
}

void Layout::placeDynamicShared() {
  kernel.dynamicSharedOffset = roundUp(kernel.staticSharedBytes, dynamicAlignment_);
}

std::uint32_t Layout::routineOf(const Function& function) {
  const auto [found, isNew] =
      routines_.try_emplace(&function, static_cast<std::uint32_t>(functions.size()));
  if (isNew) {
    functions.push_back(&function);
    kernel.routines.push_back({function.name});
  }
  return found->second;
}

void Layout::addRoutinesPointedAt() {
  if (!kernel.routineAt.empty()) return;
  for (const std::string& name : catalogue.pointedAt) {
    kernel.routineAt[functionAddress(name)] = routineOf(*catalogue.functions.at(name));
  }
}

}  // namespace warpbook::simulator::ptx
