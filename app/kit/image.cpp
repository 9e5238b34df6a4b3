#include <algorithm>
#include <cmath>
#include <string_view>

#include "kit/kit.hpp"

namespace kit {

Images::Image image(const Phrase& label, const std::vector<float>& values, int width) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string pixels(2 * values.size(), '-');
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (std::isnan(values[index])) continue;
    const long grey = std::lround(255 * std::clamp(values[index], 0.0F, 1.0F));
    pixels[2 * index] = kDigits[grey / 16];
    pixels[2 * index + 1] = kDigits[grey % 16];
  }
  return {label, width, pixels};
}

}  // namespace kit
