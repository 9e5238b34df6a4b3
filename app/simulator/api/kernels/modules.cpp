#include "simulator/api/kernels/modules.hpp"

#include <cstring>
#include <fstream>
#include <sstream>
#include <utility>

#include "base/readable_name.hpp"
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/fat_binary/fat_binary.hpp"
#include "simulator/api/kernels/assembler.hpp"

namespace warpbook::simulator {
namespace {

void** valueOf(JitOptions options, CUjit_option name) {
  for (std::size_t index = 0; index < options.names.size(); ++index) {
    if (options.names[index] == name) return &options.values[index];
  }
  return nullptr;
}

// A number travels in the pointer itself.
unsigned numberOf(JitOptions options, CUjit_option name) {
  void** value = valueOf(options, name);
  return value != nullptr ? static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(*value)) : 0;
}

CUresult checkOptions(JitOptions options) {
  for (const CUjit_option name : options.names) {
    switch (name) {
      case CU_JIT_MAX_REGISTERS:
        if (numberOf(options, name) == 0) return CUDA_ERROR_INVALID_VALUE;
        break;
      case CU_JIT_WALL_TIME:
      case CU_JIT_INFO_LOG_BUFFER:
      case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
      case CU_JIT_ERROR_LOG_BUFFER:
      case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
      case CU_JIT_LOG_VERBOSE:
      case CU_JIT_TARGET_FROM_CUCONTEXT:
      case CU_JIT_TARGET:
      case CU_JIT_FALLBACK_STRATEGY:
      case CU_JIT_OPTIMIZATION_LEVEL:
      case CU_JIT_CACHE_MODE:
      case CU_JIT_GENERATE_DEBUG_INFO:
      case CU_JIT_GENERATE_LINE_INFO:
        break;
      default:
        return refuse("CUjit_option " + std::to_string(name));
    }
  }
  return CUDA_SUCCESS;
}

// The size option comes back holding the length of the text.
void writeLog(JitOptions options, CUjit_option bufferName, CUjit_option sizeName,
              std::string_view text) {
  void** buffer = valueOf(options, bufferName);
  const unsigned capacity = numberOf(options, sizeName);
  if (buffer == nullptr || *buffer == nullptr || capacity == 0) return;
  auto* characters = static_cast<char*>(*buffer);
  const std::size_t length = text.copy(characters, capacity - 1);
  characters[length] = '\0';
  *valueOf(options, sizeName) = reinterpret_cast<void*>(length);
}

// `module` is null if loading failed.
void answerOptions(const Device& device, const Module* module, JitOptions options,
                   const std::string& errors) {
  void** wallTime = valueOf(options, CU_JIT_WALL_TIME);
  const bool verbose = numberOf(options, CU_JIT_LOG_VERBOSE) != 0;
  Assembly assembly;
  if (module != nullptr && (verbose || wallTime != nullptr)) {
    assembly = *assemble(*module, device.profile.capability());
  }
  if (wallTime != nullptr)
    std::memcpy(static_cast<void*>(wallTime), &assembly.milliseconds, sizeof(float));
  if (assembly.log.ends_with('\n')) assembly.log.pop_back();
  writeLog(options, CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
           verbose ? assembly.log : "");
  writeLog(options, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, errors);
}

CUresult refuseCode(const Unsupported& unsupported) {
  const std::string_view what = unsupported.what();
  if (what == kMachineCode) return refuseWith({"api.no_machine_code"});
  if (what == kCompressedCode) return refuseWith({"api.no_decompressor"});
  return refuse(unsupported.what());
}

// A kernel that was asked for by its name in C++ has a mangled one, unless it is extern "C".
CUresult explainMissingFunction(const Module& module, const std::string& name) {
  constexpr int kMostListed = 8;
  std::string list;
  int listed = 0;
  for (const auto& [symbol, function] : module.functions) {
    const std::string plain = readableName(symbol);
    const std::string bare = plain.substr(0, plain.find('<'));
    if (plain == name || bare == name || bare.ends_with("::" + name)) {
      const char* key = bare == plain ? "api.function_mangled" : "api.function_template";
      return reportMistake({.message = {key, {Call::name(), name, symbol}}}, CUDA_ERROR_NOT_FOUND);
    }
    if (++listed <= kMostListed) list += (list.empty() ? "" : ", ") + symbol;
  }
  if (listed == 0)
    return reportMistake({.message = {"api.no_functions", {Call::name(), name}}},
                         CUDA_ERROR_NOT_FOUND);
  if (listed > kMostListed) list += ", …";
  return reportMistake({.message = {"api.function_missing", {Call::name(), name, list}}},
                       CUDA_ERROR_NOT_FOUND);
}

CUresult compileModule(Device& device, CUmodule* module, std::string_view image,
                       JitOptions options) {
  device.timeline.spend(device.hostTimes.compileStart);
  if (const CUresult status = loadModule(device, module, {image}, options)) return status;
  device.timeline.spend(device.hostTimes.compileKernel *
                        device.modules.at(*module)->functions.size());
  return CUDA_SUCCESS;
}

// NVIDIA's own code for the calls that kernels make is linked last, and has no PTX for this card.
// The core has those calls itself.
bool endsWithDeviceRuntime(const Device& device, const std::vector<std::string_view>& images) {
  if (images.size() < 2 || !isFatBinary(images.back())) return false;
  try {
    return !ptxInFatBinary(images.back(), device.profile.capability());
  } catch (const Unsupported&) {
    return true;
  }
}

}  // namespace

void clearLogs(JitOptions options) {
  writeLog(options, CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, "");
  writeLog(options, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, "");
}

CUresult addSources(const Device& device, std::vector<std::string>& sources,
                    std::string_view image) {
  try {
    if (isCubin(image)) {
      std::ranges::move(ptxInCubin(image), std::back_inserter(sources));
    } else if (isFatBinary(image)) {
      std::optional<std::string> text = ptxInFatBinary(image, device.profile.capability());
      if (!text) return CUDA_ERROR_NO_BINARY_FOR_GPU;
      sources.push_back(std::move(*text));
    } else {
      sources.emplace_back(image.substr(0, image.find('\0')));
    }
  } catch (const Unsupported& unsupported) {
    return refuseCode(unsupported);
  }
  return CUDA_SUCCESS;
}

CUresult loadModule(Device& device, CUmodule* module, const std::vector<std::string_view>& images,
                    JitOptions options) {
  if (module == nullptr) return CUDA_ERROR_INVALID_VALUE;
  if (const CUresult status = checkOptions(options)) return status;
  std::vector<std::string> sources;
  const std::size_t count = images.size() - (endsWithDeviceRuntime(device, images) ? 1 : 0);
  for (const std::string_view image : std::span(images).first(count)) {
    if (const CUresult status = addSources(device, sources, image)) return status;
  }
  std::unique_ptr<Module> loaded;
  try {
    LoadedPtx program = device.simulator.load({sources.begin(), sources.end()});
    loaded = std::make_unique<Module>(Module{
        .context = currentContext(), .sources = std::move(sources), .program = std::move(program)});
  } catch (const NotPtx&) {
    return CUDA_ERROR_INVALID_IMAGE;
  } catch (const PtxTooNew&) {
    return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  } catch (const InvalidPtx& invalid) {
    answerOptions(device, nullptr, options, invalid.what());
    return reportMistake({.message = {"api.bad_ptx", {Call::name(), invalid.what()}}},
                         CUDA_ERROR_INVALID_PTX);
  } catch (const Unsupported& unsupported) {
    return refuseCode(unsupported);
  } catch (const std::bad_alloc&) {
    return refuseWith({"api.variables_over_cap", {std::to_string(device.memory.capacity() >> 20)}},
                      CUDA_ERROR_OUT_OF_MEMORY);
  }

  loaded->maxRegisters = static_cast<int>(numberOf(options, CU_JIT_MAX_REGISTERS));
  answerOptions(device, loaded.get(), options, "");
  for (const KernelInfo& kernel : loaded->program.kernels()) {
    if (loaded->functions.contains(kernel.name)) continue;
    const auto function = device.newHandle<CUfunction>();
    const auto spare =
        static_cast<int>(device.profile.integer("sharedMemPerBlock") - kernel.staticSharedBytes);
    loaded->functions[kernel.name] = function;
    device.functions[function] = {.module = loaded.get(),
                                  .kernel = &kernel,
                                  .maxDynamicSharedBytes = spare,
                                  .nameInSource = readableName(kernel.name)};
  }
  *module = device.newHandle<CUmodule>();
  device.modules[*module] = std::move(loaded);
  return CUDA_SUCCESS;
}

CUresult readImage(const char* path, std::string& image) {
  if (path == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const std::ifstream file(path, std::ios::binary);
  if (!file)
    return reportMistake({.message = {"api.no_file", {Call::name(), path}}},
                         CUDA_ERROR_FILE_NOT_FOUND);
  std::ostringstream contents;
  contents << file.rdbuf();
  image = std::move(contents).str();
  return CUDA_SUCCESS;
}

CUresult loadModuleFile(Device& device, CUmodule* module, const char* path, JitOptions options) {
  std::string image;
  if (const CUresult status = readImage(path, image)) return status;
  return compileModule(device, module, image, options);
}

CUresult loadModuleData(Device& device, CUmodule* module, const void* image, JitOptions options) {
  if (image == nullptr) return CUDA_ERROR_INVALID_VALUE;
  return compileModule(device, module, imageAt(image), options);
}

CUresult unloadModule(Device& device, CUmodule module) {
  const auto found = device.modules.find(module);
  if (found == device.modules.end()) return CUDA_ERROR_INVALID_HANDLE;
  const CUresult status = device.timeline.synchronize();  // queued launches still need its code
  for (const auto& [name, function] : found->second->functions) {
    device.functions.erase(function);
  }
  device.modules.erase(found);
  return status;
}

CUresult findFunction(Device& device, CUfunction* function, CUmodule module, const char* name) {
  if (!device.modules.contains(module)) return CUDA_ERROR_INVALID_HANDLE;
  if (name == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const auto& functions = device.modules[module]->functions;
  const auto found = functions.find(name);
  if (found == functions.end()) return explainMissingFunction(*device.modules[module], name);
  return answer(function, found->second);
}

CUresult findVariable(Device& device, CUdeviceptr* address, std::size_t* bytes, CUmodule module,
                      const char* name) {
  if (!device.modules.contains(module)) return CUDA_ERROR_INVALID_HANDLE;
  if (name == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const Region* variable = device.modules[module]->program.variable(name);
  if (variable == nullptr)
    return reportMistake({.message = {"api.variable_missing", {Call::name(), name}}},
                         CUDA_ERROR_NOT_FOUND);
  if (address != nullptr) *address = variable->start;
  if (bytes != nullptr) *bytes = variable->bytes;
  return CUDA_SUCCESS;
}

}  // namespace warpbook::simulator
