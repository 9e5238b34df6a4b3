// Loading modules, and finding the functions and variables in them.
#pragma once

#include <span>
#include <string_view>

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// The two parallel arrays of cuModuleLoadDataEx. Some values are written back.
struct JitOptions {
  std::span<const CUjit_option> names;
  void** values = nullptr;
};

void clearLogs(JitOptions options);

// An image is PTX text, a fat binary, or a cubin that carries its PTX.
CUresult readImage(const char* path, std::string& image);
CUresult addSources(const Device& device, std::vector<std::string>& sources,
                    std::string_view image);

// Several images are linked. This takes no virtual time, since the runtime loads during a first
// launch, which must last as long as every later one.
CUresult loadModule(Device& device, CUmodule* module, const std::vector<std::string_view>& images,
                    JitOptions options = {});
// The same for a module that the program loads itself, which costs it the compiler's time.
CUresult loadModuleData(Device& device, CUmodule* module, const void* image,
                        JitOptions options = {});
CUresult loadModuleFile(Device& device, CUmodule* module, const char* path,
                        JitOptions options = {});
CUresult unloadModule(Device& device, CUmodule module);
CUresult findFunction(Device& device, CUfunction* function, CUmodule module, const char* name);
CUresult findVariable(Device& device, CUdeviceptr* address, std::size_t* bytes, CUmodule module,
                      const char* name);

}  // namespace warpbook::simulator
