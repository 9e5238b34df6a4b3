// What each name in one routine stands for. Lays out its registers and its frame on the way.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "simulator/ptx/layout.hpp"

namespace warpbook::simulator::ptx {

class Symbols {
 public:
  Symbols(Layout& layout, std::uint32_t routine);

  [[nodiscard]] Layout& layout() const { return layout_; }
  [[nodiscard]] bool inKernel() const { return routine_ == 0; }

  // The innermost declaration of the name, or null.
  [[nodiscard]] const Variable* variable(const std::string& name, int scope) const;
  [[nodiscard]] std::optional<std::uint32_t> label(const std::string& name, int scope) const;

  // The parameters of a device function or of a call are in local memory, and a kernel's are not.
  [[nodiscard]] Space spaceOf(const Variable& variable) const;

  // An address within the variable's own state space is a row plus a number.
  struct Place {
    Operand row;
    std::uint64_t displacement = 0;
  };
  // These throw Unsupported if the variable has no place here.
  Place placeOf(const Variable& variable);
  Operand addressRow(const Variable& variable, std::uint64_t offset, Type type);

  // Unoptimised code keeps a function's arrays in one depot, and takes the address of each by
  // adding its offset to %SP. This is what to add instead, to get an address that names the array.
  [[nodiscard]] std::uint64_t stepIntoDepot(std::uint64_t offset) const;
  // The same array's place in Kernel::localArrays.
  [[nodiscard]] std::optional<std::size_t> depotArrayAt(std::uint64_t offset) const;

  // Rows are made on first use, so a register that is only declared costs nothing.
  Operand registerRow(const Variable& variable, const std::string& name);
  Operand constantRow(std::uint64_t bits, Type type) { return layout_.constantRow(bits, type); }
  Operand scratchRow(Type type);
  Operand carryFlag();

 private:
  using ScopedName = std::pair<int, std::string>;

  [[nodiscard]] Routine& routine() const { return layout_.kernel.routines[routine_]; }
  [[nodiscard]] const Variable* declared(const std::string& key, int scope) const;
  void layOutKernelParameters();
  void layOutFrame();
  void layOutCall(const Statement& call);
  void addToFrame(const Variable& variable, std::uint64_t& usedBytes);
  void divideDepot(const Variable& depot);
  std::uint64_t addressOf(const Variable& variable);
  Operand frameRow(std::uint64_t address);

  Layout& layout_;
  const Function& function_;
  std::uint32_t routine_;
  std::map<ScopedName, const Variable*> variables_;
  std::map<ScopedName, std::uint32_t> labels_;
  std::map<const Variable*, std::uint64_t> addresses_;  // local ones as if the frame were first
  std::size_t depot_ = 0;                               // in Kernel::localArrays
  std::map<std::uint64_t, std::size_t> depotArrays_;    // by offset
  std::map<std::uint64_t, Operand> frameRows_;
  std::map<ScopedName, Operand> rows_;
};

}  // namespace warpbook::simulator::ptx
