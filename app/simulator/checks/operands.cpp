#include "simulator/checks/operands.hpp"

#include "simulator/instructions/format.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::size_t kMostPrinted = 32;  // values of one printf, by CUDA's programming guide

}  // namespace

void OperandCheck::dividingByZero(const Warp& warp, const Instruction& instruction,
                                  LaneMask lanes) {
  findings_.add({FindingKind::DivisionByZero, lineOf(warp, instruction, warp.frame)}, warp, lanes,
                [&] { return about(warp, firstLane(lanes), "division_by_zero"); });
}

void OperandCheck::misusing(const Warp& warp, const Instruction& instruction, int lane,
                            const Misuse& misuse) {
  findings_.add({misuse.kind, lineOf(warp, instruction, warp.frame), 0, nullptr, misuse.isWarning},
                warp, LaneMask{1} << lane,
                [&] { return about(warp, lane, misuse.key, misuse.details); });
}

// A warning, since a program may look at the pointer and do without.
void OperandCheck::heapExhausted(const Warp& warp, const Instruction& instruction, int lane,
                                 std::uint64_t bytes) {
  const auto describe = [&] {
    return about(warp, lane, "heap_full",
                 {std::to_string(bytes), std::to_string(warp.block->launch.heapBytes)});
  };
  findings_.add({FindingKind::ApiError, lineOf(warp, instruction, warp.frame), 0, nullptr, true},
                warp, LaneMask{1} << lane, describe);
}

// Unoptimised code stores them one by one just before the call, each aligned to its size.
std::vector<OperandCheck::Given> OperandCheck::valuesGiven(const Warp& warp,
                                                           const Instruction& call, int lane,
                                                           std::uint64_t values) {
  std::map<std::uint64_t, Given> byAddress;
  const Instruction* const first =
      &kernel_.code[kernel_.routines[warp.frames[warp.frame].routine].begin];
  for (const Instruction* store = &call; store != first && !byAddress.contains(values);) {
    --store;
    if (store->flow != Flow::Next || store->callsDriver) break;
    if (flow_->opcodeOf(*store) != "st" || store->space != Space::Generic) continue;
    Given given{store->type.bytes, store->type.kind == Kind::Float};
    if (store->type == kU64 && flow_->constantIn(store->sources[1])) given.isFloat.reset();
    byAddress.emplace(warp.bits(store->sources[0], lane) + store->displacement, given);
  }
  std::vector<Given> given;
  for (const auto& [address, value] : byAddress) {
    if (address != roundUp(values, value.bytes)) continue;
    given.push_back(value);
    values = address + value.bytes;
  }
  return given;
}

void OperandCheck::printing(const Warp& warp, const Instruction& instruction, int lane,
                            std::string_view pattern, std::uint64_t values) {
  const auto blame = [&](const char* key, const std::vector<TextOrSite>& details,
                         bool isWarning = false) {
    findings_.add(
        {FindingKind::PrintfFormat, lineOf(warp, instruction, warp.frame), 0, nullptr, isWarning},
        warp, LaneMask{1} << lane, [&] { return about(warp, lane, key, details); });
  };
  const std::vector<Wanted> wanted = valuesWantedBy(pattern);
  const auto unknown = std::ranges::find(wanted, 0U, &Wanted::bytes);
  if (unknown != wanted.end()) return blame("printf_unknown", {unknown->spelling});
  if (wanted.size() > kMostPrinted) return blame("printf_too_many", {std::to_string(kMostPrinted)});
  if (!kernel_.isUnoptimised || wanted.empty()) return;

  const std::vector<Given> given = valuesGiven(warp, instruction, lane, values);
  if (given.empty() && values != 0) return;  // they were laid out in a way that is not known here
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const Wanted& value = wanted[index];
    const std::vector<TextOrSite> details{value.spelling, std::to_string(index + 1)};
    if (index == given.size()) return blame("printf_too_few", details);
    const auto [bytes, isFloat] = given[index];
    if (value.isFloat) {
      if (bytes != value.bytes || isFloat == false) return blame("printf_wants_float", details);
    } else if (isFloat == true) {
      return blame("printf_given_float", details);
    } else if (bytes < value.bytes) {
      return blame("printf_given_narrow", details);
    } else if (bytes > value.bytes) {
      // The last value shifts no other, and prints right as long as it is small.
      return blame("printf_given_wide", details, index + 1 == wanted.size());
    }
  }
}

}  // namespace warpbook::simulator
