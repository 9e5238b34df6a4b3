// The checks take chances to save time. When one fails, the rehearsal is undone and run again.
#pragma once

#include <cstdint>
#include <optional>

namespace warpbook::simulator {

// With neither of these, it takes one core.
struct StartOver {
  std::optional<std::uint64_t> allocation;  // of which every access must be recorded
  bool recordsSharedReads = false;          // see QuietArrays
};

// Whether a launch is being checked on several cores.
class Spread {
 public:
  [[nodiscard]] bool isSpread() const { return isSpread_; }
  [[nodiscard]] bool isAllowed() const { return isAllowed_; }
  void begin() { isSpread_ = true; }

  // What is about to be reported depends on the order of the blocks.
  void requireOneCore() {
    if (isSpread_) throw StartOver{};
    isAllowed_ = false;
  }

 private:
  bool isSpread_ = false;
  bool isAllowed_ = true;
};

}  // namespace warpbook::simulator
