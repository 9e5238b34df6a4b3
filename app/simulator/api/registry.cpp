#include "simulator/api/registry.hpp"

#include <driver_types.h>

#include <cstring>

#include "simulator/api/allocations.hpp"
#include "simulator/api/host_memory.hpp"
#include "simulator/api/managed_access.hpp"
#include "simulator/api/messages.hpp"
#include "simulator/api/modules.hpp"
#include "simulator/api/pointer_causes.hpp"
#include "simulator/api/stand_ins.hpp"
#include "simulator/ptx/fat_binary.hpp"

namespace warpbook::simulator {

struct FatBinary {
  const void* wrapper = nullptr;
  CUmodule module = nullptr;
};

namespace {

struct Entry {
  FatBinary* binary = nullptr;
  const char* name = nullptr;
  std::size_t bytes = 0;  // of a variable
};

// Its lock is taken after the device's, if both are.
struct Registry {
  std::recursive_mutex mutex;
  std::map<const void*, Entry> kernels;
  std::map<const void*, Entry> variables;
  std::map<void**, Entry> managed;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

template <class Key>
void add(std::map<Key, Entry>& table, Key key, Entry entry) {
  const std::scoped_lock lock(registry().mutex);
  table[key] = entry;
}

const Entry* findSymbol(const void* symbol) {
  const auto found = registry().variables.find(symbol);
  if (found != registry().variables.end()) return &found->second;
  for (const auto& [pointer, entry] : registry().managed) {
    if (symbol != nullptr && *pointer == symbol) return &entry;
  }
  return nullptr;
}

// In C++ the call takes a reference, so `&table` or `table + 1` arrives as the address of a
// pointer.
Message explainNoSymbol(Device& device, const void* symbol) {
  const CUdeviceptr address = toAddress(symbol);
  const CUdeviceptr inner = checking() ? pointerKeptAt(address) : 0;
  for (const CUdeviceptr each : {address, inner}) {
    if (factsAbout(device, each)) return {"api.symbol_allocated", {Call::name()}};
    if (const auto name = variableShadowedAt(each))
      return {"api.symbol_address", {Call::name(), *name}};
  }
  for (const auto& [start, entry] : registry().variables) {
    const std::string name = readableName(entry.name);
    if (inner != 0 && isMapped(address, name.size() + 1) &&
        std::strncmp(name.c_str(), static_cast<const char*>(symbol), name.size() + 1) == 0)
      return {"api.symbol_quoted", {Call::name(), name}};
  }
  return {"api.not_a_symbol", {Call::name()}};
}

}  // namespace

FatBinary* registerBinary(const void* wrapper) { return new FatBinary{wrapper}; }

void unregisterBinary(FatBinary* binary) {
  const std::scoped_lock lock(registry().mutex);
  const auto isItsOwn = [&](const auto& each) { return each.second.binary == binary; };
  std::erase_if(registry().kernels, isItsOwn);
  std::erase_if(registry().variables, isItsOwn);
  std::erase_if(registry().managed, isItsOwn);
  delete binary;
}

void registerKernel(FatBinary* binary, const void* hostFunction, const char* name) {
  add(registry().kernels, hostFunction, {binary, name});
}

void registerVariable(FatBinary* binary, const void* hostVariable, std::size_t bytes,
                      const char* name) {
  add(registry().variables, hostVariable, {binary, name, bytes});
  if (checking()) protectStandIn(toAddress(hostVariable), bytes);
}

void registerManaged(FatBinary* binary, void** hostPointer, const char* name) {
  add(registry().managed, hostPointer, {binary, name});
}

CUresult loadBinary(Device& device, FatBinary& binary) {
  if (device.modules.contains(binary.module)) return CUDA_SUCCESS;
  if (const CUresult status = loadModule(device, &binary.module, ptx::imagesAt(binary.wrapper)))
    return status;
  Module& module = *device.modules[binary.module];
  module.registered = true;
  const std::scoped_lock lock(registry().mutex);
  for (const auto& [pointer, entry] : registry().managed) {
    const Region* variable =
        entry.binary == &binary ? module.program.variable(entry.name) : nullptr;
    if (variable == nullptr) continue;
    *pointer = toPointer(variable->start);
    attachManaged(variable->start, CU_MEM_ATTACH_GLOBAL);
  }
  return CUDA_SUCCESS;
}

// Host code asks for them only once.
CUresult reloadManagedVariables(Device& device) {
  const std::scoped_lock lock(registry().mutex);
  for (const auto& [pointer, entry] : registry().managed) {
    if (entry.binary->module == nullptr) continue;
    usePrimaryContext(device);
    if (const CUresult status = loadBinary(device, *entry.binary)) return status;
  }
  return CUDA_SUCCESS;
}

CUresult resolveKernel(Device& device, const void* hostFunction, CUfunction& function) {
  function = static_cast<CUfunction>(const_cast<void*>(hostFunction));
  if (device.functions.contains(function)) return CUDA_SUCCESS;
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().kernels.find(hostFunction);
  if (found == registry().kernels.end()) {
    return blame({.message = {"api.not_a_kernel", {Call::name()}}},
                 CUDA_VERSION < 13000 ? runtimeStatus(cudaErrorInvalidDeviceFunction)
                                      : CUDA_ERROR_INVALID_HANDLE);
  }
  const auto [binary, name, bytes] = found->second;
  if (const CUresult status = loadBinary(device, *binary)) return status;
  return findFunction(device, &function, binary->module, name);
}

CUresult resolveSymbol(Device& device, const void* symbol, Region& variable) {
  const std::scoped_lock lock(registry().mutex);
  const Entry* entry = findSymbol(symbol);
  if (entry == nullptr) {
    const FindingKind kind =
        Call::name().starts_with("cudaMemcpy") ? FindingKind::InvalidCopy : FindingKind::ApiError;
    return blame({kind, explainNoSymbol(device, symbol)}, runtimeStatus(cudaErrorInvalidSymbol));
  }
  if (const CUresult status = loadBinary(device, *entry->binary)) return status;
  CUdeviceptr address = 0;
  const CUresult status =
      findVariable(device, &address, &variable.bytes, entry->binary->module, entry->name);
  variable.start = address;
  return status;
}

std::optional<std::string> variableShadowedAt(std::uint64_t hostAddress) {
  const std::scoped_lock lock(registry().mutex);
  const auto next = registry().variables.upper_bound(toPointer(hostAddress));
  if (next == registry().variables.begin()) return std::nullopt;
  const auto& [start, entry] = *std::prev(next);
  if (hostAddress - toAddress(start) >= entry.bytes) return std::nullopt;
  return readableName(entry.name);
}

}  // namespace warpbook::simulator
