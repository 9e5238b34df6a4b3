#include "simulator/machine/shortcuts.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "simulator/machine/control_flow.hpp"
#include "simulator/machine/rows.hpp"

namespace warpbook::simulator {
namespace {

// A chain's ticks must fit in 32 bits.
constexpr std::uint32_t kLongestChain = 256;

// sources[0] + sources[1] * displacement, or shifted by it
template <class Index, class Wide, bool Shifts>
WARPBOOK_VECTORISED void addScaled(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Row<std::uint64_t>& bases = warp.row<std::uint64_t>(instruction.sources[0]);
  const Row<Index>& indices = warp.row<Index>(instruction.sources[1]);
  const auto scale = static_cast<Index>(instruction.displacement);
  computeRow<std::uint64_t>(warp, instruction.results[0], lanes, [&](int lane) {
    const Wide index = indices[lane];
    return bases[lane] + static_cast<std::uint64_t>(Shifts ? index << scale : index * Wide{scale});
  });
}

template <bool Shifts>
Handler addScaledFor(bool isSigned) {
  return isSigned ? addScaled<std::int32_t, std::int64_t, Shifts>
                  : addScaled<std::uint32_t, std::uint64_t, Shifts>;
}

bool isPlain(const Instruction& instruction) {
  return instruction.flow == Flow::Next && !isGuarded(instruction);
}

void charge(Shortcuts::Step& step, const Instruction& instruction) {
  step.waitTicks += instruction.waitTicks;
  step.issueTicks += instruction.issueTicks;
  step.effort += instruction.waitTicks + kTicksPerCycle;
}

class ShortcutMaker {
 public:
  explicit ShortcutMaker(Kernel& kernel)
      : kernel_(kernel),
        code_(kernel.code),
        isInvariant_(code_.size()),
        firstJumpTo_(code_.size(), UINT32_MAX),
        lastJumpTo_(code_.size()) {
    for (std::uint32_t index = 0; index < code_.size(); ++index) {
      const Instruction& instruction = code_[index];
      for (const Operand row : resultsOf(instruction)) {
        ++uses_[row.offset].writers;
      }
      for (const Operand row : sourcesOf(instruction)) {
        ++uses_[row.offset].readers;
      }
      if (instruction.flow != Flow::Branch) continue;
      firstJumpTo_[instruction.target] = std::min(firstJumpTo_[instruction.target], index);
      lastJumpTo_[instruction.target] = index;
    }
    for (const ConstantRow& constant : kernel.constants) {
      uses_[constant.row.offset].constant = constant.bits;
    }
  }

  void make() {
    // A loop is an innermost one if no other has ended since its start.
    std::uint32_t lastLoopEnd = 0;
    for (std::uint32_t index = 0; index < code_.size(); ++index) {
      Instruction& jump = code_[index];
      if (jump.flow != Flow::Branch || jump.target > index) continue;
      if (lastLoopEnd <= jump.target)
        jump.closesInnerLoop = findInvariants({jump.target, index + 1});
      lastLoopEnd = index + 1;
    }
    markRepeatedAddresses();
    Shortcuts& shortcuts = kernel_.shortcuts;
    for (std::uint32_t index = 0; index < code_.size(); ++index) {
      shortcuts.usual.push_back(stepAt(index));
    }
    shortcuts.repeated = shortcuts.usual;
    for (auto index = static_cast<std::uint32_t>(code_.size()); index-- > 0;) {
      if (!isInvariant_[index] || shortcuts.repeated[index + 1].handler == nullptr) continue;
      charge(shortcuts.repeated[index] = shortcuts.repeated[index + 1], code_[index]);
    }
    joinIntoChains(shortcuts.usual);
    joinIntoChains(shortcuts.repeated);
  }

 private:
  struct Uses {
    int writers = 0;
    int readers = 0;
    std::optional<std::uint64_t> constant;
  };

  [[nodiscard]] const std::string& spellingAt(std::uint32_t index) const {
    return kernel_.origins[code_[index].origin].spelling;
  }

  // Its result depends on its sources alone.
  [[nodiscard]] bool isPure(std::uint32_t index) const {
    static const std::set<std::string_view> opcodes{"add", "and", "cvt", "cvta", "mad", "mov",
                                                    "mul", "or",  "shl", "shr",  "sub", "xor"};
    const std::string_view spelling = spellingAt(index);
    const Instruction& instruction = code_[index];
    return isPlain(instruction) && instruction.resultCount == 1 && instruction.sourceCount > 0 &&
           opcodes.contains(spelling.substr(0, spelling.find('.')));
  }

  // A chain runs straight on, so the order of the code is all that matters.
  void markRepeatedAddresses() {
    std::unordered_map<std::uint32_t, std::uint8_t> unchanged;  // their memos, by Operand::offset
    std::size_t memos = 0;
    for (Instruction& instruction : code_) {
      if (instruction.chained != nullptr && isPlain(instruction)) {
        const auto [entry, isNew] =
            unchanged.try_emplace(instruction.sources[0].offset, memos % kAddressMemos);
        if (isNew) ++memos;
        instruction.repeatsAddress = !isNew;
        instruction.addressMemo = entry->second;
      }
      for (const Operand row : resultsOf(instruction)) {
        unchanged.erase(row.offset);
      }
    }
  }

  // It cannot fail, reads no clock, and tells the observers nothing.
  [[nodiscard]] bool isSilent(std::uint32_t index) const {
    static const std::set<std::string_view> opcodes{"abs", "fma", "max",  "min",
                                                    "neg", "not", "selp", "setp"};
    const std::string_view spelling = spellingAt(index);
    return isPure(index) || opcodes.contains(spelling.substr(0, spelling.find('.')));
  }

  [[nodiscard]] bool isLoadOrStore(std::uint32_t index) const {
    return spellingAt(index).starts_with("ld.") || spellingAt(index).starts_with("st.");
  }

  void joinIntoChains(std::vector<Shortcuts::Step>& steps) const {
    for (auto index = static_cast<std::uint32_t>(steps.size()); index-- > 0;) {
      Shortcuts::Step& step = steps[index];
      if (step.handler == nullptr) continue;
      if (step.instruction->chained != nullptr) step.handler = step.instruction->chained;
      step.first = index;
      step.accesses = isLoadOrStore(step.next - 1);
      if (!isSilent(step.next - 1) && !step.accesses) continue;
      const Shortcuts::Step& rest = steps[step.next];
      if (rest.handler == nullptr || rest.next - index > kLongestChain) continue;
      step.then = &rest;
      step.next = rest.next;
      step.waitTicks += rest.waitTicks;
      step.issueTicks += rest.issueTicks;
      step.effort += rest.effort;
    }
  }

  // Those that every iteration runs, on values that the loop does not change. False if none can be
  // trusted, since the loop can be entered in its middle.
  bool findInvariants(Range loop) {
    std::set<std::uint32_t> changing;
    for (std::uint32_t index = loop.begin; index < loop.end; ++index) {
      if (index > loop.begin &&
          (firstJumpTo_[index] < loop.begin || lastJumpTo_[index] >= loop.end))
        return false;
      for (const Operand row : resultsOf(code_[index])) {
        changing.insert(row.offset);
      }
    }
    std::uint32_t skippedUntil = 0;
    for (std::uint32_t index = loop.begin; index < loop.end; ++index) {
      const Instruction& instruction = code_[index];
      if (instruction.flow == Flow::Branch && instruction.target < loop.end)
        skippedUntil = std::max(skippedUntil, instruction.target);
      const auto changes = [&](Operand row) { return changing.contains(row.offset); };
      isInvariant_[index] = index >= skippedUntil && isPure(index) &&
                            uses_[instruction.results[0].offset].writers == 1 &&
                            std::ranges::none_of(sourcesOf(instruction), changes);
      if (isInvariant_[index]) changing.erase(instruction.results[0].offset);
    }
    return true;
  }

  // Whether the next instruction is the only reader of this one's result, and always runs with it.
  bool feedsNext(std::uint32_t index) {
    if (!isPure(index) || !isPure(index + 1) || firstJumpTo_[index + 1] != UINT32_MAX ||
        isInvariant_[index] != isInvariant_[index + 1])
      return false;
    const std::uint32_t row = code_[index].results[0].offset;
    return uses_[row].readers == 1 &&
           std::ranges::count(sourcesOf(code_[index + 1]), row, &Operand::offset) == 1;
  }

  // A 32-bit index is widened, scaled and added to an address.
  std::optional<Instruction> fusedAt(std::uint32_t first, std::uint32_t& next) {
    const std::string& start = spellingAt(first);
    const bool converts = start == "cvt.s64.s32" || start == "cvt.u64.u32";
    if (!converts && start != "mul.wide.s32" && start != "mul.wide.u32") return std::nullopt;
    const std::uint32_t scaling = converts ? first + 1 : first;
    if (code_[first].sources[0].cellBytes != 4 || !feedsNext(first) || !feedsNext(scaling) ||
        spellingAt(scaling + 1) != "add.s64")
      return std::nullopt;
    const bool shifts = spellingAt(scaling) == "shl.b64";
    const std::uint64_t factor =
        uses_[code_[scaling].sources[1].offset].constant.value_or(UINT64_MAX);
    if (factor > (shifts ? 30 : INT32_MAX) ||
        (converts && !shifts && spellingAt(scaling) != "mul.lo.s64"))
      return std::nullopt;
    Instruction fused = code_[scaling + 1];
    if (fused.sources[0].offset == code_[scaling].results[0].offset)
      fused.sources[0] = fused.sources[1];
    fused.sources[1] = code_[first].sources[0];
    const bool isPowerOfTwo = shifts || std::has_single_bit(factor);
    fused.displacement =
        static_cast<std::int64_t>(isPowerOfTwo && !shifts ? std::countr_zero(factor) : factor);
    fused.handler =
        (isPowerOfTwo ? addScaledFor<true> : addScaledFor<false>)(start.ends_with("s32"));
    next = scaling + 2;
    return fused;
  }

  // A comparison is followed by its opposite, which setp can give as a second result.
  std::optional<Instruction> invertedAt(std::uint32_t first, std::uint32_t& next) {
    const Instruction& comparison = code_[first];
    if (!spellingAt(first).starts_with("setp.") || comparison.sourceCount != 2 ||
        comparison.resultCount != 1 || spellingAt(first).ends_with("x2") ||
        spellingAt(first + 1) != "not.pred" || !isPlain(code_[first + 1]) ||
        firstJumpTo_[first + 1] != UINT32_MAX)
      return std::nullopt;
    const Instruction& inversion = code_[first + 1];
    if (inversion.sources[0].offset != comparison.results[0].offset || inversion.sources[0].negated)
      return std::nullopt;
    Instruction fused = comparison;
    fused.results[fused.resultCount++] = inversion.results[0];
    next = first + 2;
    return fused;
  }

  Shortcuts::Step stepAt(std::uint32_t index) {
    if (!isPlain(code_[index])) return {};
    Shortcuts::Step step{.instruction = &code_[index], .next = index + 1};
    std::optional<Instruction> fused = fusedAt(index, step.next);
    if (!fused) fused = invertedAt(index, step.next);
    if (fused) {
      step.instruction =
          kernel_.shortcuts.fused.emplace_back(std::make_unique<Instruction>(std::move(*fused)))
              .get();
    }
    step.handler = step.instruction->handler;
    for (; index < step.next; ++index) {
      charge(step, code_[index]);
    }
    return step;
  }

  Kernel& kernel_;
  std::vector<Instruction>& code_;
  std::unordered_map<std::uint32_t, Uses> uses_;  // by Operand::offset
  std::vector<bool> isInvariant_;
  std::vector<std::uint32_t> firstJumpTo_;
  std::vector<std::uint32_t> lastJumpTo_;
};

}  // namespace

void addShortcuts(Kernel& kernel) { ShortcutMaker(kernel).make(); }

}  // namespace warpbook::simulator
