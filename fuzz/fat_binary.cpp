// Gives libFuzzer's bytes to all that reads fat binaries and cubins. imageAt is left out: CUDA's
// calls give it no size, so it has to believe the image's own.
#include "simulator/api/fat_binary/fat_binary.hpp"

#include <cstdlib>

#include "simulator/types/errors.hpp"

namespace warpbook::simulator {
namespace {

void read(std::string_view image) {
  for (const int capability : {75, 90}) {
    try {
      const auto text = isFatBinary(image) ? ptxInFatBinary(image, capability) : std::nullopt;
      if (text && text->find('\0') != std::string::npos) std::abort();
    } catch (const Unsupported&) {
    }
  }
  try {
    if (isCubin(image)) ptxInCubin(image);
  } catch (const Unsupported&) {
  }

  // Whatever a cubin holds, the PTX that is added to it comes back.
  const std::vector<std::string> texts{"first", "second"};
  if (ptxInCubin(cubinWithPtx(image, texts)) != texts) std::abort();
}

}  // namespace
}  // namespace warpbook::simulator

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
  warpbook::simulator::read({bytes, count});
  return 0;
}
