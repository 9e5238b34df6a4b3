// The driver API: modules, libraries and the linker.
#include "simulator/api/kernels/modules.hpp"
#include "simulator/api/entry/entry.hpp"
#include "simulator/api/fat_binary/fat_binary.hpp"

using namespace warpbook::simulator;

struct CUlinkState_st {  // NOLINT(readability-identifier-naming): cuda.h names it
  std::vector<std::string> sources;
  std::string image;
};

namespace {

CUresult withOptions(unsigned count, CUjit_option* names, void** values,
                     const std::function<CUresult(JitOptions)>& body) {
  if (count > 0 && (names == nullptr || values == nullptr)) return CUDA_ERROR_INVALID_VALUE;
  return body({{names, count}, values});
}

CUresult addToLink(const Device& device, CUlinkState link, std::string_view image) {
  if (link == nullptr) return CUDA_ERROR_INVALID_HANDLE;
  return addSources(device, link->sources, image);
}

// A library is a module, and a kernel a function, under another name.
CUmodule asModule(CUlibrary library) { return reinterpret_cast<CUmodule>(library); }

}  // namespace

CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return enter(Needs::Context,
               [&](Device& device) { return loadModuleFile(device, module, path); });
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return enter(Needs::Context,
               [&](Device& device) { return loadModuleData(device, module, image); });
}

CUresult cuModuleLoadFatBinary(CUmodule* module, const void* image) {
  return enter(Needs::Context,
               [&](Device& device) { return loadModuleData(device, module, image); });
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count,
                            CUjit_option* names, void** values) {
  return enter(Needs::Context, [&](Device& device) {
    return withOptions(count, names, values, [&](JitOptions options) {
      return loadModuleData(device, module, image, options);
    });
  });
}

CUresult cuModuleUnload(CUmodule module) {
  return enter(Needs::Context, [&](Device& device) { return unloadModule(device, module); });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return enter(Needs::Context,
               [&](Device& device) { return findFunction(device, function, module, name); });
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, std::size_t* bytes, CUmodule module,
                           const char* name) {
  return enter(Needs::Context,
               [&](Device& device) { return findVariable(device, address, bytes, module, name); });
}

CUresult cuModuleGetFunctionCount(unsigned* count, CUmodule module) {
  return enter(Needs::Context, [&](Device& device) {
    if (!device.modules.contains(module)) return CUDA_ERROR_INVALID_HANDLE;
    return answer(count, device.modules[module]->functions.size());
  });
}

CUresult cuLibraryLoadData(CUlibrary* library, const void* image, CUjit_option* names,
                           void** values, unsigned count, CUlibraryOption*, void**, unsigned) {
  return enter(Needs::Driver, [&](Device& device) {
    return withOptions(count, names, values, [&](JitOptions options) {
      return loadModuleData(device, reinterpret_cast<CUmodule*>(library), image, options);
    });
  });
}

CUresult cuLibraryLoadFromFile(CUlibrary* library, const char* path, CUjit_option* names,
                               void** values, unsigned count, CUlibraryOption*, void**, unsigned) {
  return enter(Needs::Driver, [&](Device& device) {
    return withOptions(count, names, values, [&](JitOptions options) {
      return loadModuleFile(device, reinterpret_cast<CUmodule*>(library), path, options);
    });
  });
}

CUresult cuLibraryUnload(CUlibrary library) {
  return enter(Needs::Driver,
               [&](Device& device) { return unloadModule(device, asModule(library)); });
}

CUresult cuLibraryGetModule(CUmodule* module, CUlibrary library) {
  return enter(Needs::Context, [&](Device& device) {
    if (!device.modules.contains(asModule(library))) return CUDA_ERROR_INVALID_HANDLE;
    return answer(module, asModule(library));
  });
}

CUresult cuLibraryGetKernel(CUkernel* kernel, CUlibrary library, const char* name) {
  return enter(Needs::Driver, [&](Device& device) {
    return findFunction(device, reinterpret_cast<CUfunction*>(kernel), asModule(library), name);
  });
}

CUresult cuLibraryGetGlobal(CUdeviceptr* address, std::size_t* bytes, CUlibrary library,
                            const char* name) {
  return enter(Needs::Context, [&](Device& device) {
    return findVariable(device, address, bytes, asModule(library), name);
  });
}

CUresult cuKernelGetFunction(CUfunction* function, CUkernel kernel) {
  return enter(Needs::Context, [&](Device& device) {
    auto* const same = reinterpret_cast<CUfunction>(kernel);
    return device.functions.contains(same) ? answer(function, same) : CUDA_ERROR_INVALID_HANDLE;
  });
}

// Linking here only gathers PTX, so the logs stay empty. Loading the result joins it.
CUresult cuLinkCreate(unsigned count, CUjit_option* names, void** values, CUlinkState* link) {
  return enter(Needs::Context, [&](Device&) {
    if (link == nullptr) return CUDA_ERROR_INVALID_VALUE;
    return withOptions(count, names, values, [&](JitOptions options) {
      clearLogs(options);
      return answer(link, new CUlinkState_st);
    });
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType /*type*/, void* image, std::size_t bytes,
                       const char* /*name*/, unsigned, CUjit_option*, void**) {
  return enter(Needs::Context, [&](Device& device) {
    if (image == nullptr) return CUDA_ERROR_INVALID_VALUE;
    return addToLink(device, link, {static_cast<const char*>(image), bytes});
  });
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType /*type*/, const char* path, unsigned,
                       CUjit_option*, void**) {
  return enter(Needs::Context, [&](Device& device) {
    std::string image;
    if (const CUresult status = readImage(path, image)) return status;
    return addToLink(device, link, image);
  });
}

CUresult cuLinkComplete(CUlinkState link, void** image, std::size_t* bytes) {
  return enter(Needs::Context, [&](Device&) {
    if (link == nullptr) return CUDA_ERROR_INVALID_HANDLE;
    link->image = cubinWithPtx("", link->sources);
    answer(bytes, link->image.size());
    return answer(image, link->image.data());
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  if (link == nullptr) return CUDA_ERROR_INVALID_HANDLE;
  delete link;
  return CUDA_SUCCESS;
}
