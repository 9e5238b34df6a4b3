#include "simulator/timing/machine_code.hpp"

#include <algorithm>
#include <unordered_map>

#include "simulator/ptx/fragments.hpp"
#include "simulator/ptx/matrix_moves.hpp"
#include "simulator/timing/fitted.hpp"

namespace warpbook::simulator {
namespace {

using Role = MachineCode::Role;

// A multiprocessor's units are divided among its schedulers, and a warp stays with one of them.
constexpr double kSchedulers = 4;
constexpr double kShortestInterval = 1.05;
constexpr double kAccessInterval = 2;

class CostMaker {
 public:
  CostMaker(const Kernel& kernel, const TimeModel& time, bool keepsLocalsInRegisters)
      : kernel_(kernel), time_(time), shape_(kernel), keepsLocals_(keepsLocalsInRegisters) {}

  MachineCode::Cost costOf(std::uint32_t index) {
    const Instruction& instruction = kernel_.code[index];
    MachineCode::Cost cost = instruction.flow == Flow::Next ||
                                     instruction.flow == Flow::Collective ||
                                     instruction.flow == Flow::Wait
                                 ? ofWork(index)
                                 : ofControl(index);
    if (shape_.isUnrolledAway(index)) {
      cost.demands.add(cost.demands, 1.0 / kUnrollFactor - 1);
      cost.interval /= kUnrollFactor;
      cost.latency /= kUnrollFactor;
    }
    // A guard that ptxas makes holds up only the instructions that it guards.
    if (instruction.flow == Flow::Branch && cost.role == Role::Free) return cost;
    addRegister(instruction.guard, cost.sources);
    for (const Operand row : sourcesOf(instruction)) {
      addRegister(row, cost.sources);
    }
    for (const Operand row : resultsOf(instruction)) {
      addRegister(row, cost.results);
    }
    return cost;
  }

  [[nodiscard]] std::uint32_t registers() const { return numbers_.size(); }

  [[nodiscard]] bool mayWaitForBlocks(const Instruction& instruction) const {
    return instruction.ordering != Ordering::Plain && instruction.space != Space::Shared &&
           isResultRead(instruction);
  }

  [[nodiscard]] bool mayWaitForTime(std::uint32_t index) const {
    const Instruction& instruction = kernel_.code[index];
    if (shape_.spellingOf(instruction).opcode() == "nanosleep") return true;
    // A function may be called from a loop.
    return instruction.unit == Unit::Clock &&
           (index >= kernel_.routines.front().end || shape_.innermostLoopOf(index));
  }

  [[nodiscard]] bool isGlobalAtomic(const Instruction& instruction) const {
    return instruction.touchesMemory && instruction.space != Space::Shared &&
           shape_.spellingOf(instruction).isOneOf({"atom", "red"});
  }

 private:
  [[nodiscard]] bool isResultRead(const Instruction& instruction) const {
    return std::ranges::any_of(resultsOf(instruction),
                               [&](Operand row) { return !shape_.flow().readersOf(row).empty(); });
  }

  void addRegister(Operand row, MachineCode::Registers& list) {
    if (shape_.flow().writersOf(row).empty()) return;
    list.numbers[list.count++] = numbers_.try_emplace(row.offset, registers()).first->second;
  }

  [[nodiscard]] MachineCode::Cost of(Role role, const MachineOperations& operations) const {
    MachineCode::Cost cost{.role = operations.count() > 0 ? role : Role::Free,
                           .latency = operations.latency};
    const TimeModel::Intervals& interval = time_.interval;
    Demands& demands = cost.demands;
    demands.of(Resource::Issue) = operations.count() * interval.issue;
    demands.of(Resource::Float) =
        operations.floats * interval.floating + operations.multiplies * interval.integer;
    demands.of(Resource::Integer) = operations.integers * interval.integer;
    demands.of(Resource::Double) = operations.doubles * interval.doublePrecision;
    demands.of(Resource::Special) = operations.specials * interval.special;
    // Work for another unit can issue while one is busy, which hides about half of that.
    const double issuing = operations.count() * kShortestInterval;
    cost.interval = std::max(issuing, (issuing + kSchedulers * std::ranges::max(demands)) / 2);
    return cost;
  }

  [[nodiscard]] MachineCode::Cost ofControl(std::uint32_t index) const {
    const Instruction& instruction = kernel_.code[index];
    if (instruction.flow == Flow::Branch) {
      if (shape_.becomesGuards(index)) return {};
      if (shape_.isUnrolledAway(index)) return of(Role::UnrolledBranch, {.others = 2});
      // Where lanes may part, two more instructions bring them together again.
      const bool mayPart = instruction.target > index && !shape_.isUniform(instruction.guard);
      return of(Role::Branch, {.others = mayPart ? 3.0 : 2.0});
    }
    if (instruction.flow == Flow::Call || instruction.flow == Flow::Return)
      return of(Role::Leaving, {.others = 7, .latency = 2.8 * time_.latency.branch});
    MachineCode::Cost cost = of(Role::Leaving, {.others = 1});
    if (instruction.flow == Flow::Barrier)
      cost.demands.of(Resource::Barriers) = time_.interval.barrier;
    return cost;
  }

  [[nodiscard]] MachineCode::Cost ofWork(std::uint32_t index) const {
    const Instruction& instruction = kernel_.code[index];
    const Spelling spelling = shape_.spellingOf(instruction);
    if (instruction.callsDriver) return ofDriverCall(instruction);
    if (spelling.opcode() == "mbarrier" || spelling.has("mbarrier"))
      return of(
          spelling.has("try_wait") || spelling.has("test_wait") ? Role::PhaseWait : Role::Arrival,
          {.others = 2, .latency = time_.latency.shared});
    if (instruction.touchesMemory) return ofAccess(index);
    if (instruction.product) return ofProduct(*instruction.product);
    // These are a part of the load or the store.
    if (spelling.isOneOf({ptx::kTileAddress, ptx::kTileRow, ptx::kTileTranspose})) return {};
    if (instruction.unit == Unit::Clock) return of(Role::Clock, {.integers = 2});
    if (spelling.opcode() == "cp")
      return of(spelling.has("commit_group") ? Role::CopyCommit : Role::CopyWait, {.others = 1});
    if (spelling.isOneOf({"membar", "fence"})) {
      const double latency =
          instruction.ordersOnlyBlock ? time_.latency.shared : time_.latency.fence;
      return of(Role::Fence, {.others = 1, .latency = latency});
    }
    if (spelling.isOneOf({"shfl", "match", "redux", "movmatrix"})) {
      MachineCode::Cost cost = of(Role::Computing, {.others = 1, .latency = time_.latency.shared});
      cost.demands.of(Resource::L1) = time_.interval.wavefront;
      cost.interval = kAccessInterval;
      return cost;
    }
    if (spelling.opcode() == "mov" && staysAMove(instruction))
      return of(Role::Computing, {.others = 0.7});
    if (shape_.isFusedIntoReader(index)) return {.floatOperations = floatOperationsOf(spelling)};
    MachineCode::Cost cost =
        of(hasSlowPath(spelling) ? Role::Leaving : Role::Computing,
           takesScaledIndex(instruction)
               ? MachineOperations{.multiplies = 1, .latency = time_.latency.arithmetic + 1}
               : operationsOf(spelling, shape_.divisorOf(index), time_));
    cost.floatOperations = floatOperationsOf(spelling);
    return cost;
  }

  // A step is as many bytes of A and B as 16 × 8 × 8 halves. Doubles go at twice their usual rate.
  [[nodiscard]] MachineCode::Cost ofProduct(const MatrixProduct& product) const {
    constexpr double kHalvesInAStep = 16 * 8 * 8;
    const double steps = product.multiplyAdds() / kHalvesInAStep * product.a.type.bytes / 2;
    MachineCode::Cost cost = of(Role::Computing, {.others = std::max(steps / 2, 1.0)});
    const bool ofDoubles = product.a.type == kF64;
    const double busy =
        ofDoubles ? product.multiplyAdds() / (2.0 * kLanes) * time_.interval.doublePrecision
                  : steps * time_.interval.tensor;
    cost.demands.of(ofDoubles ? Resource::Double : Resource::Tensor) = busy;
    cost.interval = kSchedulers * busy;
    cost.latency = time_.latency.tensor + cost.interval - kSchedulers * time_.interval.tensor;
    if (!isInteger(product.a.type)) cost.floatOperations = 2 * product.multiplyAdds() / kLanes;
    return cost;
  }

  [[nodiscard]] MachineCode::Cost ofDriverCall(const Instruction& call) const {
    const auto kind = static_cast<DriverCall>(call.mode);
    if (kind == DriverCall::Other)
      return of(Role::Leaving, {.others = 1, .latency = time_.latency.l2});
    fitted::DriverCall trips =
        kind == DriverCall::Printing ? fitted::kPrinting : fitted::kUsingTheHeap;
    if (kind == DriverCall::Launching) trips = fitted::kLaunching;
    MachineCode::Cost cost =
        of(Role::Leaving, {.others = 1, .latency = trips.wait * time_.latency.l2});
    cost.turnOfALane = trips.turn * time_.latency.l2;
    return cost;
  }

  // Most moves only give a value another name. Those that set a register to a constant on one of
  // several ways through the code are left.
  [[nodiscard]] bool staysAMove(const Instruction& move) const {
    const DataFlow& flow = shape_.flow();
    return flow.writersOf(move.results[0]).size() > 1 && flow.constantIn(move.sources[0]);
  }

  // An address is one multiply-add of an index, a size and a base.
  [[nodiscard]] bool takesScaledIndex(const Instruction& instruction) const {
    return shape_.spellingOf(instruction).opcode() == "add" &&
           std::ranges::any_of(sourcesOf(instruction), [&](Operand row) {
             const Instruction* writer = shape_.flow().onlyWriterOf(row);
             return writer != nullptr && shape_.spellingOf(*writer).has("wide");
           });
  }

  [[nodiscard]] MachineCode::Cost ofAccess(std::uint32_t index) const {
    const Instruction& instruction = kernel_.code[index];
    const Spelling spelling = shape_.spellingOf(instruction);
    const bool hasFixedAddress = shape_.flow().constantIn(instruction.sources[0]).has_value();
    // A function's arguments are in registers. A kernel's own, and constants at fixed addresses,
    // are operands of the instructions that use them.
    if (spelling.has("param") || (instruction.space == Space::Local && keepsLocals_)) return {};
    if (instruction.space == Space::Constant && hasFixedAddress)
      return of(Role::Computing, {.others = 0.5});

    MachineCode::Cost cost = of(Role::Access, {.others = 1});
    cost.interval = kAccessInterval;
    if (instruction.unit == Unit::Texture) {
      cost.demands.of(Resource::Texture) = time_.interval.texture;
      cost.latency = std::max(time_.latency.texture - time_.latency.l1, 0.0);
      cost.isReadOnly = !spelling.isOneOf({"suld", "sust"});
      return cost;
    }
    cost.merge = shape_.mergeOf(index);
    if (shape_.registersCarriedAround(index) <= fitted::kMostCarriedBySimpleLoop)
      cost.loadsInFlight = fitted::kLoadsInFlightInSimpleLoop;
    cost.isUniform = shape_.isUniform(instruction.sources[0]);
    cost.isReadOnly = spelling.has("nc") || instruction.space == Space::Constant;
    cost.isCoherent = instruction.ordering != Ordering::Plain && !instruction.ordersOnlyBlock;
    cost.skipsL1 = spelling.has("cg") || spelling.has("cv") || cost.isCoherent;
    cost.isAsynchronous = spelling.opcode() == "cp";
    if (!spelling.isOneOf({"atom", "red"})) return cost;
    cost.isFloat = !isInteger(instruction.type);
    cost.swaps = spelling.has("cas");
    cost.isCombined = cost.isUniform && !cost.isFloat && !cost.swaps && !spelling.has("exch") &&
                      !spelling.has("inc") && !spelling.has("dec");
    cost.retries = cost.swaps && !shape_.flow().constantIn(instruction.sources[1]);
    cost.isAwaited = isResultRead(instruction);
    cost.countsByOne = spelling.has("add") && instruction.type.bytes == 4 &&
                       shape_.flow().constantIn(instruction.sources[1]) == 1 && !cost.isAwaited;
    return cost;
  }

  const Kernel& kernel_;
  const TimeModel& time_;
  CodeShape shape_;
  bool keepsLocals_;
  std::unordered_map<std::uint32_t, std::uint32_t> numbers_;  // by Operand::offset
};

// A guarded instruction is issued even if no lane passes its guard. An access to shared memory then
// still takes its turn.
Demands demandsOfSkipping(const Kernel& kernel, std::span<const MachineCode::Cost> costs,
                          std::uint32_t branch, const TimeModel& time) {
  Demands demands{};
  for (std::uint32_t index = branch + 1; index < kernel.code[branch].target; ++index) {
    const MachineCode::Cost& cost = costs[index];
    if (cost.merge.offset > 0) continue;
    demands.of(Resource::Issue) += cost.demands.of(Resource::Issue);
    if (cost.role == Role::Access && kernel.code[index].space == Space::Shared)
      demands.of(Resource::L1) += time.interval.wavefront;
  }
  return demands;
}

}  // namespace

MachineCode::MachineCode(const Kernel& kernel, const TimeModel& time, bool keepsLocalsInRegisters) {
  CostMaker maker(kernel, time, keepsLocalsInRegisters);
  for (std::uint32_t index = 0; index < kernel.code.size(); ++index) {
    Cost& cost = costs.emplace_back(maker.costOf(index));
    if (cost.role == Role::Access) {
      cost.access = static_cast<std::uint32_t>(accesses.size());
      accesses.push_back(index);
    }
    readsClock = readsClock || cost.role == Role::Clock;
    if (maker.mayWaitForTime(index)) onlyStampsTime = false;
    hasGlobalAtomics = hasGlobalAtomics || maker.isGlobalAtomic(kernel.code[index]);
    mayWaitForBlocks = mayWaitForBlocks || maker.mayWaitForBlocks(kernel.code[index]);
  }
  for (std::uint32_t index = 0; index < kernel.code.size(); ++index) {
    if (kernel.code[index].flow == Flow::Branch && costs[index].role == Role::Free)
      costs[index].skipped = demandsOfSkipping(kernel, costs, index, time);
  }
  registers = maker.registers();
}

}  // namespace warpbook::simulator
