#include "simulator/machine/access_causes.hpp"

#include <algorithm>
#include <cstring>

#include "base/demangle.hpp"
#include "simulator/machine/block.hpp"
#include "simulator/machine/data_flow.hpp"
#include "simulator/ptx/source_types.hpp"

namespace warpbook::simulator {
namespace {

// No host allocation lies this low, so such an address came from a null pointer and an index.
constexpr std::uint64_t kNearNull = 4 << 20;
// How far past a pointer an address is taken to have come from it, and how far before.
constexpr std::uint64_t kLongestIndex = std::uint64_t{1} << 30;
constexpr std::uint64_t kLongestStepBack = 4096;
constexpr std::uint64_t kMostBytesSearched = 16 << 20;
constexpr std::uint64_t kUnwrittenPointer = 0xCDCDCDCDCDCDCDCD;

template <class T>
T valueAt(const std::byte* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// Grows with how unlikely it is that the address was made from the pointer.
std::uint64_t distanceFrom(std::uint64_t pointer, std::uint64_t address) {
  if (pointer - address - 1 < kLongestStepBack) return kLongestStepBack + (pointer - address);
  return address - pointer;
}

// A virtual call loads its function's address from the object's table, and calls it.
bool loadsACallee(const Kernel& kernel, const Instruction& load) {
  const DataFlow flow(kernel);
  const auto isCall = [](const Instruction* reader) { return reader->flow == Flow::Call; };
  return load.resultCount == 1 && std::ranges::any_of(flow.readersOf(load.results[0]), isCall);
}

// As the source declares it, if the symbol tells.
bool isReference(const Kernel& kernel, std::size_t parameter) {
  const std::string text = demangled(kernel.name);
  if (!text.ends_with(')')) return false;
  std::size_t fromEnd = kernel.parameters.size() - 1 - parameter;
  int depth = 0;
  for (std::size_t at = text.size() - 1; at > 0; --at) {
    const char character = text[at];
    const bool endsOne = at == text.size() - 1 || (depth == 1 && character == ',');
    if (endsOne && fromEnd-- == 0) return text[at - 1] == '&';
    if (character == ')' || character == '>') ++depth;
    if ((character == '(' || character == '<') && --depth == 0) break;
  }
  return false;
}

// The source's name for the bytes at that offset among the parameters: "rows", or "matrix.values".
std::string parameterName(const Kernel& kernel, std::size_t number, std::uint64_t offset) {
  const std::uint64_t start = kernel.parameters[number].offset;
  for (std::size_t index = 0; index < kernel.watches.size(); ++index) {
    const Watch& watch = kernel.watches[index];
    // A struct is copied to a local variable. The parameters are the first of those, in order.
    const bool isItsCopy =
        index == number && watch.localArray &&
        kernel.localArrays[*watch.localArray].bytes == kernel.parameters[number].bytes;
    if (watch.parameter != start && !isItsCopy) continue;
    const std::vector<report::Field>& fields = watch.type->fields;
    const auto field = std::ranges::find(fields, offset - start, &report::Field::offset);
    return watch.name + (field != fields.end() ? field->name : "");
  }
  return "#" + std::to_string(number + 1);
}

Explanation explainArgument(const Launch& launch, std::size_t number, std::uint64_t offset) {
  const Kernel& kernel = launch.kernel;
  const std::string name = parameterName(kernel, number, offset);
  const auto pointer = valueAt<std::uint64_t>(&launch.parameters[offset]);
  const auto variable =
      launch.variableShadowedAt ? launch.variableShadowedAt(pointer) : std::nullopt;
  if (variable) return {"pointer_to_symbol", {name, *variable}};
  if (isReference(kernel, number)) return {"pointer_reference", {name}};
  const bool isMember =
      kernel.parameters[number].bytes > sizeof pointer || name.find('.') != std::string::npos;
  if (!isMember) return {"pointer_argument", {name}};
  const bool isLambda = demangled(kernel.name).find("lambda") != std::string::npos;
  return {isLambda ? "pointer_captured" : "pointer_member", {name}};
}

// Looks among the arguments, and in the arrays that they point at, for the nearest host pointer.
std::optional<Explanation> findPointer(const Launch& launch, std::uint64_t address) {
  std::optional<Explanation> found;
  std::uint64_t shortest = kLongestIndex;
  const auto isNearer = [&](std::uint64_t pointer) {
    const std::uint64_t distance = distanceFrom(pointer, address);
    if (distance >= shortest || pointer < kNearNull || DeviceMemory::isDeviceAddress(pointer))
      return false;
    shortest = distance;
    return true;
  };
  constexpr std::uint64_t kStep = sizeof address;
  for (std::size_t number = 0; number < launch.kernel.parameters.size(); ++number) {
    const Slot& slot = launch.kernel.parameters[number];
    for (std::uint64_t at = slot.offset; at + kStep <= slot.offset + slot.bytes; at += kStep) {
      const auto pointer = valueAt<std::uint64_t>(&launch.parameters[at]);
      const Allocation* const array = launch.memory.allocationNear(pointer);
      if (array == nullptr) {
        if (isNearer(pointer)) found = explainArgument(launch, number, at);
        continue;
      }
      const std::uint64_t bytes = std::min(array->region.bytes, kMostBytesSearched);
      bool holdsIt = false;
      for (std::uint64_t offset = 0; offset + kStep <= bytes; offset += kStep) {
        holdsIt |= isNearer(valueAt<std::uint64_t>(array->region.data + offset));
      }
      if (holdsIt) found = {"pointer_in_memory", {parameterName(launch.kernel, number, at)}};
    }
  }
  return found;
}

// Whether the thread has come past a test such as i < n.
bool passedAGuard(const Warp& warp, const Instruction& instruction) {
  const Kernel& kernel = warp.block->launch.kernel;
  const DataFlow flow(kernel);
  const auto isGuard = [&](const Instruction& test) {
    const std::string& spelling = kernel.origins[test.origin].spelling;
    const bool comparesOrder = spelling.starts_with("setp.l") || spelling.starts_with("setp.g");
    return comparesOrder && spelling.find(".f") == spelling.npos &&
           (flow.mayDependOnThread(test.sources[0]) || flow.mayDependOnThread(test.sources[1]));
  };
  const Instruction* end = &instruction;
  for (std::uint32_t index = warp.frame;; index = warp.frames[index].parent) {
    const Frame& frame = warp.frames[index];
    if (std::any_of(&kernel.code[kernel.routines[frame.routine].begin], end, isGuard)) return true;
    if (index == 0) return false;
    end = &kernel.code[frame.returnTo];
  }
}

// Whether an argument, or the product of two, equals the array's size in bytes. A kernel's sizes
// count elements as a rule.
bool wasSizedInElements(const Launch& launch, std::uint64_t bytes) {
  std::vector<std::uint64_t> numbers;
  for (const Slot& slot : launch.kernel.parameters) {
    const std::byte* const place = &launch.parameters[slot.offset];
    if (slot.bytes == 4) numbers.push_back(valueAt<std::uint32_t>(place));
    if (slot.bytes == 8) numbers.push_back(valueAt<std::uint64_t>(place));
  }
  return std::ranges::any_of(numbers, [&](std::uint64_t one) {
    return one == bytes ||
           std::ranges::count(numbers, one > 0 && bytes % one == 0 ? bytes / one : bytes) > 0;
  });
}

}  // namespace

Explanation explainPointer(const Warp& warp, const Instruction& instruction,
                           std::uint64_t address) {
  const Launch& launch = warp.block->launch;
  if (address < kNearNull) {
    if (!warp.block->effects.heap.hasRefused()) return {"pointer_null"};
    return {"pointer_from_full_heap", {std::to_string(launch.heapBytes)}};
  }
  if (distanceFrom(kUnwrittenPointer, address) < kLongestIndex) return {"pointer_unwritten"};
  const std::optional<Explanation> found = findPointer(launch, address);
  const bool isObject =
      found && found->key != "pointer_in_memory" && found->key != "pointer_member";
  if (!isObject && loadsACallee(launch.kernel, instruction)) return {"pointer_virtual"};
  return found.value_or(Explanation{"pointer_wild", {hexadecimalOf(address)}});
}

std::string overrunKey(const Warp& warp, const Instruction& instruction, const BadAccess& access) {
  const Array& array = access.array;
  if (array.allocation->pitch != 0) return "pitched_out_of_bounds";
  if (!passedAGuard(warp, instruction)) return "global_out_of_bounds";
  if (access.bytes > 1 && wasSizedInElements(warp.block->launch, array.bytes))
    return "global_out_of_bounds_unscaled";
  return "global_out_of_bounds_guarded";
}

}  // namespace warpbook::simulator
