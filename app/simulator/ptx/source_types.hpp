// The source's types, from DWARF, flattened into the numbers that a value of each is made of.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "report/trace.hpp"
#include "simulator/dwarf/debug_entries.hpp"

namespace warpbook::simulator::ptx {

// What an array holds, or a pointer points at.
struct Element {
  std::uint64_t bytes = 0;  // 0 if unknown
  std::uint64_t columns = 0;
  std::vector<report::Field> fields;
};

struct SourceType {
  // A larger value keeps its first ones.
  static constexpr std::size_t kMostFields = 32;

  std::vector<report::Field> fields;
  std::vector<Element> pointees;  // one for each field
  Element element;                // the type itself, unless it is an array
};

class SourceTypes {
 public:
  explicit SourceTypes(const std::vector<dwarf::DebugEntry>& entries) : entries_(entries) {}

  // With no fields if it is unknown or damaged.
  std::shared_ptr<const SourceType> at(std::uint64_t position);

 private:
  struct Leaf {
    report::Field field;
    std::uint64_t pointee = 0;
  };

  [[nodiscard]] const dwarf::DebugEntry* bare(std::uint64_t position) const;
  void flatten(std::uint64_t position, const report::Field& within, std::vector<Leaf>& leaves);
  std::vector<Leaf> leavesOf(std::uint64_t position);
  Element elementOf(std::uint64_t position);

  const std::vector<dwarf::DebugEntry>& entries_;
  std::map<std::uint64_t, std::shared_ptr<const SourceType>> known_;
  int effortLeft_ = 0;  // damaged types can contain themselves
};

}  // namespace warpbook::simulator::ptx
