// A `.section` block of PTX text as the bytes that it spells, and a reader of DWARF's encodings.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook::simulator::dwarf {

struct UnreadableDebugInfo : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct DebugSection {
  // Where a value was written as `name` or `name+8`. The bytes there hold what is added.
  struct Reference {
    std::size_t position = 0;
    std::string_view symbol;
  };
  std::string bytes;
  std::vector<Reference> references;  // in order of position

  // Empty if a plain number stands there.
  [[nodiscard]] std::string_view symbolAt(std::size_t position) const;
};

// Empty if there is no section of this name, such as ".debug_info". The text must outlive the
// result. Throws UnreadableDebugInfo.
DebugSection readDebugSection(std::string_view ptxText, std::string_view name);

// Every call throws UnreadableDebugInfo rather than pass the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }
  [[nodiscard]] const char* place() const { return rest_.data(); }

  std::string_view take(std::uint64_t count);
  std::uint64_t fixed(std::size_t bytes);  // little-endian, of up to 8 bytes
  std::uint64_t varying();                 // unsigned LEB128
  std::string_view text();                 // up to a zero, which is skipped

 private:
  std::string_view rest_;
};

}  // namespace warpbook::simulator::dwarf
