#include "sources/old_calls.hpp"

#include <algorithm>
#include <array>
#include "lexer/lexer.hpp"

namespace warpbook::sources {
namespace {

struct OldCall {
  std::string_view name;
  std::string_view today;
  bool removed = true;  // or else it takes other arguments now
};

constexpr auto kOldCalls = std::to_array<OldCall>({
    {"cudaThreadSynchronize", "cudaDeviceSynchronize()"},
    {"cudaThreadExit", "cudaDeviceReset()"},
    {"cudaThreadSetLimit", "cudaDeviceSetLimit"},
    {"cudaThreadGetLimit", "cudaDeviceGetLimit"},
    {"cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"},
    {"cudaThreadGetCacheConfig", "cudaDeviceGetCacheConfig"},
    {"cudaMemPrefetchAsync",
     "cudaMemPrefetchAsync(pointer, bytes, {cudaMemLocationTypeDevice, device}, 0, stream)", false},
    {"cudaMemAdvise", "cudaMemAdvise(pointer, bytes, advice, {cudaMemLocationTypeDevice, device})",
     false},
    {"cuCtxCreate", "cuCtxCreate(&context, nullptr, flags, device)", false},
    {"cuMemPrefetchAsync",
     "cuMemPrefetchAsync(pointer, bytes, {CU_MEM_LOCATION_TYPE_DEVICE, device}, 0, stream)", false},
    {"cuMemAdvise", "cuMemAdvise(pointer, bytes, advice, {CU_MEM_LOCATION_TYPE_DEVICE, device})",
     false},
});

// "sum.cu:12", or the first file's name if a macro hides the call.
std::string firstUse(const SourceTree& tree, std::string_view name) {
  for (const report::SourceFile& source : tree.sources()) {
    const std::vector<lexer::Token> tokens = lexer::tokensOf(source.text);
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      if (tokens[at].text == name && tokens[at + 1].text == "(")
        return source.name + ":" + std::to_string(tokens[at].line);
    }
  }
  return tree.sources().front().name;
}

}  // namespace

std::vector<std::string> oldCallMacros(const SourceTree& tree, std::size_t source) {
  std::vector<std::string> macros;
  // A program that loads the driver by hand has its own copy of cuda.h, which ours would clash
  // with.
  const bool declaresDriver = tree.mentions(source, "enum cudaError_enum");
  for (const OldCall& call : kOldCalls) {
    const bool isOfRuntime = call.name.starts_with("cuda");
    if (!isOfRuntime && declaresDriver) continue;
    const std::string macro = isOfRuntime ? "WARPBOOK_OLD_RUNTIME" : "WARPBOOK_OLD_DRIVER";
    if (std::ranges::count(macros, macro) == 0 && tree.mentions(source, call.name))
      macros.push_back(macro);
  }
  return macros;
}

std::vector<report::Note> oldCallNotes(const SourceTree& tree, std::string_view executable) {
  std::vector<report::Note> notes;
  for (const OldCall& call : kOldCalls) {
    const std::string name(call.name);
    if (executable.find("warpbook supplied " + name) == std::string_view::npos) continue;
    notes.push_back({{call.removed ? "old_call.removed" : "old_call.changed",
                      {firstUse(tree, name), name, std::string(call.today)}}});
  }
  return notes;
}

}  // namespace warpbook::sources
