// The source's variables, from the DWARF that `nvcc -G` writes into PTX as text.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook::simulator::ptx {

struct SourceVariable {
  std::string name;                // empty for a parameter that has none
  std::uint64_t offset = 0;        // from the symbol that holds it
  std::uint64_t bytes = 0;         // 0 if unknown, as for `extern __shared__ float values[]`
  std::uint64_t elementBytes = 0;  // of an array's innermost element; otherwise the same as `bytes`
  std::uint64_t columns = 0;       // the last dimension, if it has several

  [[nodiscard]] std::uint64_t rowBytes() const { return columns * elementBytes; }
  bool operator==(const SourceVariable&) const = default;
};

struct SourceType;

// A function's parameter or local variable, wherever it lives. Code is named by its labels.
struct ScopedVariable {
  struct Stay {
    std::string from;  // both are empty for the whole function
    std::string to;
    std::string inRegister;
  };

  std::string name;
  std::shared_ptr<const SourceType> type;
  int file = 0;
  int line = 0;
  std::string scopeBegin;
  std::string scopeEnd;
  std::vector<Stay> stays;
  std::string symbol;  // that holds it, if it is in memory
  std::uint64_t offset = 0;
};

struct DebugInfo {
  // By the PTX symbol that holds them: `__local_depot3` for all that a function keeps in local
  // memory, or the symbol of one shared, global or constant variable or kernel parameter. Each list
  // is in order of offset. Variables of inlined functions may share an offset.
  std::map<std::string, std::vector<SourceVariable>, std::less<>> variables;
  std::map<std::string, std::shared_ptr<const SourceType>, std::less<>> types;  // by the same
  // By the label at which their function begins.
  std::map<std::string, std::vector<ScopedVariable>, std::less<>> locals;
};

// Any bytes at all are safe to pass. Empty if the text has no such sections, or damaged ones.
DebugInfo readDebugInfo(std::string_view ptxText);

struct Module;

// Hands each part to the variable or the function that it describes.
void addDebugInfo(DebugInfo info, Module& module);

}  // namespace warpbook::simulator::ptx
