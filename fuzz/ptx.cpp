// Gives libFuzzer's bytes to all that reads PTX text, up to kernels that are ready to run.
#include <cstdlib>
#include <string_view>

#include "simulator/core/simulator.hpp"
#include "simulator/ptx/debug_info.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kMemoryBytes = 1 << 20;

// A text with a second .version stands for two files that are linked.
std::vector<std::string_view> filesIn(std::string_view text) {
  const std::size_t second = text.find(".version", text.find(".version") + 1);
  if (second == std::string_view::npos) return {text};
  return {text.substr(0, second), text.substr(second)};
}

void load(std::string_view text) {
  // A load that fails must leave nothing behind, so one simulator serves every input.
  static Simulator simulator(readProfile(FUZZ_PROFILE), {.memoryBytes = kMemoryBytes});
  // Loading reads it only from text that parses.
  ptx::readDebugInfo(text);
  try {
    simulator.load(filesIn(text));
  } catch (const NotPtx&) {
  } catch (const InvalidPtx&) {
  } catch (const Unsupported&) {
  } catch (const std::bad_alloc&) {
    // The variables do not fit. Under the sanitizer, a real lack of memory is a crash instead.
  }
  if (simulator.memory().available() != kMemoryBytes) std::abort();
}

}  // namespace
}  // namespace warpbook::simulator

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
  warpbook::simulator::load({bytes, count});
  return 0;
}
