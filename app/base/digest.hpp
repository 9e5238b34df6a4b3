// A digest that is the same in every build, as std::hash need not be: FNV-1a.
#pragma once

#include <cstdint>
#include <string_view>

namespace warpbook {

class Digest {
 public:
  Digest& add(std::string_view text) {
    for (const unsigned char byte : text) {
      value_ = (value_ ^ byte) * 0x100000001B3;
    }
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace warpbook
