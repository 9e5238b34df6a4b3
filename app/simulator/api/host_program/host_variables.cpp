#include "simulator/api/host_program/host_variables.hpp"

#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "simulator/api/host_program/program_image.hpp"
#include "simulator/dwarf/debug_entries.hpp"

namespace warpbook::simulator {
namespace {

// The operations with which GCC gives a variable's place, by DWARF's numbers.
constexpr std::uint8_t kDereference = 0x06;
constexpr std::uint8_t kFromFramePointer = 0x76;
constexpr std::uint8_t kFromStackPointer = 0x77;
constexpr std::uint8_t kFromFrameBase = 0x91;
constexpr int kFramePointerRegister = 6;

struct StackFrame {
  std::uint64_t call = 0;  // the address in the file of the call that it is making
  std::uint64_t stackPointer = 0;
  std::uint64_t framePointer = 0;
  std::uint64_t base = 0;  // its caller's stack pointer
};

// This thread's frames that are of the program's own functions, innermost first.
std::vector<StackFrame> programFrames() {
  std::vector<StackFrame> frames;
  const auto visit = [](_Unwind_Context* context, void* data) {
    auto& found = *static_cast<std::vector<StackFrame>*>(data);
    const std::uint64_t stackPointer = _Unwind_GetCFA(context);
    if (!found.empty() && found.back().base == 0) found.back().base = stackPointer;
    const std::uint64_t call = _Unwind_GetIP(context) - 1;
    if (isInProgram(call)) {
      found.push_back(
          {call - programBase(), stackPointer, _Unwind_GetGR(context, kFramePointerRegister)});
    }
    return _URC_NO_REASON;
  };
  _Unwind_Backtrace(visit, &frames);
  std::erase_if(frames, [](const StackFrame& frame) { return frame.base == 0; });
  return frames;
}

std::uint64_t signedOffset(dwarf::ByteReader& reader) {
  const char* const start = reader.place();
  const std::uint64_t value = reader.varying();
  const auto bits = 7 * (reader.place() - start);
  return bits < 64 && (value >> (bits - 1) & 1) != 0 ? value | UINT64_MAX << bits : value;
}

// Nothing for a variable that is in a register, or anywhere else that has no plain address.
std::optional<std::uint64_t> evaluate(std::string_view expression, const StackFrame& frame) {
  dwarf::ByteReader reader(expression);
  std::uint64_t value = 0;
  while (!reader.atEnd()) {
    const std::uint64_t operation = reader.fixed(1);
    if (operation == kStaticAddress) {
      value = programBase() + reader.fixed(dwarf::kDebugAddressBytes);
    } else if (operation == kFromFrameBase) {
      value = frame.base + signedOffset(reader);
    } else if (operation == kFromFramePointer) {
      value = frame.framePointer + signedOffset(reader);
    } else if (operation == kFromStackPointer) {
      value = frame.stackPointer + signedOffset(reader);
    } else if (operation == kDereference && value >= frame.stackPointer && value < frame.base) {
      std::memcpy(&value, reinterpret_cast<const void*>(value), sizeof value);
    } else {
      return std::nullopt;
    }
  }
  return value;
}

std::optional<HostVariable> locate(const HostDeclaration& declaration, const StackFrame& frame) {
  const std::optional<std::uint64_t> start = evaluate(declaration.location, frame);
  if (!start) return std::nullopt;
  std::uint64_t bytes = declaration.bytes;
  for (const std::string_view bound : declaration.bounds) {
    bytes = dwarf::productOfSizes(bytes, evaluate(bound, frame).value_or(UINT64_MAX) + 1);
  }
  return HostVariable{std::string(declaration.name), declaration.type, *start, bytes};
}

const std::vector<const HostDeclaration*>& localsInScope(std::uint64_t call) {
  static std::map<std::uint64_t, std::vector<const HostDeclaration*>> known;
  const auto [entry, isNew] = known.try_emplace(call);
  if (!isNew) return entry->second;
  const auto holdsCall = [&](const auto& code) { return call >= code.start && call < code.end; };
  for (const HostDeclaration& local : hostDeclarations().locals) {
    if (std::ranges::any_of(local.scope, holdsCall)) entry->second.push_back(&local);
  }
  return entry->second;
}

}  // namespace

std::optional<HostVariable> hostVariableAt(std::uint64_t address) {
  std::optional<HostVariable> found;
  // A block's variable may share its place with one of the enclosing block that is declared after
  // it. Inner blocks come later, and win. An array of run-time length may not have been made yet,
  // so it wins only if it is larger.
  const auto consider = [&](const HostDeclaration& declaration, const StackFrame& frame) {
    const std::optional<HostVariable> each = locate(declaration, frame);
    if (!each || address - each->start >= each->bytes) return;
    const bool isFixedLocal = !declaration.scope.empty() && declaration.bounds.empty();
    if (!found || isFixedLocal || each->start + each->bytes > found->start + found->bytes)
      found = each;
  };
  if (isInProgram(address)) {
    for (const HostDeclaration& declaration : hostDeclarations().statics) {
      consider(declaration, {});
    }
    return found;
  }
  const std::vector<StackFrame> frames = programFrames();
  if (frames.empty() || address < frames.front().stackPointer || address >= frames.back().base)
    return std::nullopt;
  for (const StackFrame& frame : frames) {
    for (const HostDeclaration* declaration : localsInScope(frame.call)) {
      consider(*declaration, frame);
    }
    if (address < frame.base) break;
  }
  return found;
}

}  // namespace warpbook::simulator
