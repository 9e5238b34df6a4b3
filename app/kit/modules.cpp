// Kernels that the runner compiled for this run: those that take the place of the program's own,
// and those that the program asks for by name.
#include <cuda.h>

#include <map>

#include "base/files.hpp"
#include "base/hexadecimal.hpp"
#include "kit/kit.hpp"
#include "kit/session.hpp"

namespace kit::detail {
namespace {

namespace report = warpbook::report;

struct Loaded {
  std::string image;  // the driver may read it until it is unloaded
  CUlibrary library = nullptr;
};

std::map<const report::Module*, Loaded> loaded;

std::string imageOf(const report::Module& module) {
  return module.machineCode.empty() ? module.ptx : warpbook::fromHexadecimal(module.machineCode);
}

// A library's kernel, unlike a module's function, is something that the runtime can launch too.
CUkernel load(const report::Module& module, const report::Entry& entry) {
  Loaded& code = loaded[&module];
  if (code.library == nullptr) {
    code.image = imageOf(module);
    CHECK(cuLibraryLoadData(&code.library, code.image.c_str(), nullptr, nullptr, 0, nullptr,
                            nullptr, 0));
  }
  CUkernel kernel = nullptr;
  CHECK(cuLibraryGetKernel(&kernel, code.library, entry.symbol.c_str()));
  return kernel;
}

report::Error atFile(report::Error error, const report::Module& module) {
  error.where = {module.file};
  return error;
}

}  // namespace

bool loadModules() {
  const Unrecorded unrecorded;
  tell("warpbookSimulatorBeginRun");
  for (const std::string& debugPtx : request().debugPtx) {
    tell("warpbookSimulatorOfferDebugPtx", debugPtx.c_str());
  }
  for (const report::Module& module : request().modules) {
    tell("warpbookSimulatorDescribeCode", module.ptx.c_str(), module.debugPtx.c_str(),
         module.assemblerLog.c_str());
    if (!module.replaces) continue;
    try {
      for (const report::Entry& entry : module.entries) {
        tell("warpbookTapReplace", entry.symbol.c_str(), load(module, entry));
      }
    } catch (const Failure& failure) {
      fail(atFile(failure.error, module));
      return false;
    }
  }
  return true;
}

void unloadModules(bool contextIsSound) {
  const Unrecorded unrecorded;
  tell("warpbookTapRestore");
  if (!contextIsSound) return;  // this process will not run again
  for (const auto& [module, code] : loaded) {
    if (code.library != nullptr) cuLibraryUnload(code.library);
  }
  loaded.clear();
}

std::pair<unsigned long long, std::size_t> lookUpVariable(const std::string& name) {
  for (const report::Module& module : request().modules) {
    // Asking for a name that is not there would be a finding of the judge's own.
    const bool isDeclared = module.ptx.find(" " + name + "[") != std::string::npos ||
                            module.ptx.find(" " + name + ";") != std::string::npos;
    if (module.entries.empty() || !isDeclared) continue;
    load(module, module.entries.front());
    CUdeviceptr address = 0;
    std::size_t bytes = 0;
    if (cuLibraryGetGlobal(&address, &bytes, loaded[&module].library, name.c_str()) == CUDA_SUCCESS)
      return {address, bytes};
  }
  return {};
}

FoundKernel lookUpKernel(const std::string& name) {
  std::vector<std::string> others;
  std::vector<std::pair<const report::Module*, const report::Entry*>> matches;
  for (const report::Module& module : request().modules) {
    if (module.replaces) continue;
    for (const report::Entry& entry : module.entries) {
      others.push_back("`" + entry.name + "`");
      if (entry.name == name || entry.name.ends_with("::" + name))
        matches.emplace_back(&module, &entry);
    }
  }
  if (matches.size() > 1) return {.error = {"ambiguous-kernel", {"kernel.ambiguous", {name}}}};
  if (matches.empty()) {
    const char* key = others.empty() ? "kernel.none" : "kernel.missing";
    return {.error = {"no-such-kernel", {key, {name, warpbook::join(others, ", ")}}}};
  }

  const Unrecorded unrecorded;
  const auto [module, entry] = matches.front();
  FoundKernel found{.parameterBytes = {entry->parameterBytes.begin(), entry->parameterBytes.end()}};
  try {
    CHECK(cuKernelGetFunction(&found.function, load(*module, *entry)));
    tell("warpbookTapName", entry->symbol.c_str(), found.function);
  } catch (const Failure& failure) {
    return {.error = atFile(failure.error, *module)};
  }
  return found;
}

}  // namespace kit::detail
