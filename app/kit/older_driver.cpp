// A driver refuses PTX from a newer toolkit than its own, with error 222, but it takes that
// toolkit's machine code. These functions stand in front of the driver's that are given PTX. Where
// it is refused, the toolkit's ptxas does the work of the driver's compiler, and a note says so.
#include <cuda.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <functional>
#include <map>
#include <mutex>
#include <span>

#include "base/loader.hpp"
#include "base/ptxas.hpp"
#include "report/channel.hpp"

// Two steps, so that a name that cuda.h redefines (cuLinkAddData) becomes its symbol.
#define DRIVERS_OWN(function) \
  warpbook::older_driver::find<decltype(function)>(QUOTE_SYMBOL(function))
#define QUOTE_SYMBOL(function) #function

namespace warpbook::older_driver {
namespace {

template <class Function>
Function* find(const char* symbol) {
  // A library that the program opened for itself may be the only one to have loaded the driver.
  if (loader::findNextSymbol(symbol) == nullptr) loader::load("libcuda.so.1");
  return reinterpret_cast<Function*>(loader::findNextSymbol(symbol));
}

// The two parallel arrays of CU_JIT_* options.
class JitOptions {
 public:
  JitOptions() = default;
  JitOptions(unsigned count, const CUjit_option* names, void** values) {
    if (names == nullptr || values == nullptr) return;
    names_ = {names, count};
    values_ = {values, count};
    given_.assign(values, values + count);
  }

  // The driver writes the length of each log over the size of its buffer, even when it refuses.
  void restore() const { std::ranges::copy(given_, values_.begin()); }

  [[nodiscard]] std::vector<std::string> forPtxas() const {
    std::vector<std::string> flags;
    if (numberOf(CU_JIT_MAX_REGISTERS) > 0)
      flags.push_back("--maxrregcount=" + std::to_string(numberOf(CU_JIT_MAX_REGISTERS)));
    if (indexOf(CU_JIT_OPTIMIZATION_LEVEL) < names_.size())
      flags.push_back("-O" + std::to_string(std::min(numberOf(CU_JIT_OPTIMIZATION_LEVEL), 3U)));
    if (numberOf(CU_JIT_LOG_VERBOSE) != 0) flags.emplace_back("--verbose");
    if (numberOf(CU_JIT_GENERATE_LINE_INFO) != 0) flags.emplace_back("--generate-line-info");
    if (numberOf(CU_JIT_GENERATE_DEBUG_INFO) != 0) flags.emplace_back("--device-debug");
    return flags;
  }

  void writeLog(CUjit_option buffer, CUjit_option size, const std::string& log) const {
    if (indexOf(buffer) == names_.size() || numberOf(size) == 0) return;
    auto* text = static_cast<char*>(given_[indexOf(buffer)]);
    if (text == nullptr) return;
    const std::size_t length = log.copy(text, numberOf(size) - 1);
    text[length] = '\0';
    values_[indexOf(size)] = reinterpret_cast<void*>(length);
  }

 private:
  [[nodiscard]] std::size_t indexOf(CUjit_option name) const {
    return std::ranges::find(names_, name) - names_.begin();
  }

  // A number is in the pointer itself.
  [[nodiscard]] unsigned numberOf(CUjit_option name) const {
    if (indexOf(name) == names_.size()) return 0;
    return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(given_[indexOf(name)]));
  }

  std::span<const CUjit_option> names_;
  std::span<void*> values_;
  std::vector<void*> given_;
};

// A cubin or a fat binary has a null byte within its first few.
bool isPtx(const std::string& image) { return image.find(".version") != std::string::npos; }

std::string textAt(const void* image) {
  return image != nullptr ? static_cast<const char*>(image) : "";
}

std::string textIn(const char* file) {
  std::string text;
  if (file != nullptr) std::getline(std::ifstream(file), text, '\0');
  return text;
}

int driverVersion() {
  int version = 0;
  DRIVERS_OWN(cuDriverGetVersion)(&version);
  return version;
}

// Such as "sm_86". A library may be loaded before there is a context, and is then for device 0.
std::string architectureFor(const std::string& ptx) {
  CUdevice device = 0;
  if (DRIVERS_OWN(cuCtxGetDevice)(&device) != CUDA_SUCCESS) device = 0;
  std::string name = "sm_";
  for (const CUdevice_attribute part : {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
                                        CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR}) {
    int number = 0;
    DRIVERS_OWN(cuDeviceGetAttribute)(&number, part, device);
    name += std::to_string(number);
  }
  return ptx.find(".target " + name + "a") != std::string::npos ? name + "a" : name;
}

// Kept for good, since the driver may read machine code until it is unloaded.
const PtxasOutput& assemble(const std::string& ptx, const std::vector<std::string>& flags) {
  static std::mutex mutex;
  static auto& known = *new std::map<std::pair<std::vector<std::string>, std::string>, PtxasOutput>;
  const std::scoped_lock lock(mutex);
  PtxasOutput& output = known[{flags, ptx}];
  if (output.machineCode.empty()) output = runPtxas(ptx, flags);
  return output;
}

using Load = std::function<CUresult(const std::string& machineCode)>;

CUresult loadAssembled(const std::string& ptx, const JitOptions& options, const Load& load,
                       bool relocatable = false) {
  if (!isPtx(ptx)) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  const std::string architecture = architectureFor(ptx);
  std::vector<std::string> flags = options.forPtxas();
  flags.push_back("--gpu-name=" + architecture);
  if (relocatable) flags.emplace_back("--compile-only");
  const PtxasOutput& output = assemble(ptx, flags);
  options.restore();
  if (output.machineCode.empty()) {
    options.writeLog(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, output.log);
    const bool wasRead = output.log.find("ptxas fatal") != std::string::npos &&
                         output.log.find("Unsupported .version") == std::string::npos;
    return wasRead ? CUDA_ERROR_INVALID_PTX : CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  }
  const CUresult status = load(output.machineCode);
  if (status != CUDA_SUCCESS) return status;
  options.writeLog(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, "");
  options.writeLog(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, output.log);
  const int driver = driverVersion();
  const std::string release =
      std::to_string(driver / 1000) + "." + std::to_string(driver % 1000 / 10);
  report::channel::send(report::Note{{"run.older_driver", {release, architecture}}});
  return status;
}

CUresult loadModule(CUmodule* module, const std::string& ptx) {
  return loadAssembled(ptx, {}, [&](const std::string& code) {
    return DRIVERS_OWN(cuModuleLoadData)(module, code.data());
  });
}

// A library's PTX may be compiled only at its first launch, which is too late to help.
CUresult loadLibrary(const std::string& ptx, const JitOptions& options, const Load& load,
                     const std::function<CUresult()>& asGiven) {
  const bool mayBeRefused = isPtx(ptx) && driverVersion() < CUDA_VERSION;
  const CUresult status = mayBeRefused ? loadAssembled(ptx, options, load) : asGiven();
  if (status != CUDA_ERROR_UNSUPPORTED_PTX_VERSION) return status;
  options.restore();
  return mayBeRefused ? asGiven() : loadAssembled(ptx, options, load);
}

CUresult addToLink(CUlinkState link, const std::string& ptx, const char* name,
                   const JitOptions& options) {
  const auto add = [&](std::string code) {
    return DRIVERS_OWN(cuLinkAddData)(link, CU_JIT_INPUT_CUBIN, code.data(), code.size(), name, 0,
                                      nullptr, nullptr);
  };
  return loadAssembled(ptx, options, add, true);
}

bool isRefusal(CUresult status) { return status == CUDA_ERROR_UNSUPPORTED_PTX_VERSION; }

}  // namespace

extern "C" {

CUresult cuModuleLoad(CUmodule* module, const char* file) {
  const CUresult status = DRIVERS_OWN(cuModuleLoad)(module, file);
  return isRefusal(status) ? loadModule(module, textIn(file)) : status;
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  const CUresult status = DRIVERS_OWN(cuModuleLoadData)(module, image);
  return isRefusal(status) ? loadModule(module, textAt(image)) : status;
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count,
                            CUjit_option* names, void** values) {
  const JitOptions options(count, names, values);
  const auto load = [&](const void* code) {
    return DRIVERS_OWN(cuModuleLoadDataEx)(module, code, count, names, values);
  };
  const CUresult status = load(image);
  if (!isRefusal(status)) return status;
  return loadAssembled(textAt(image), options,
                       [&](const std::string& code) { return load(code.data()); });
}

CUresult cuLibraryLoadData(CUlibrary* library, const void* image, CUjit_option* names,
                           void** values, unsigned count, CUlibraryOption* libraryNames,
                           void** libraryValues, unsigned libraryCount) {
  const auto load = [&](const void* code) {
    return DRIVERS_OWN(cuLibraryLoadData)(library, code, names, values, count, libraryNames,
                                          libraryValues, libraryCount);
  };
  return loadLibrary(
      textAt(image), {count, names, values},
      [&](const std::string& code) { return load(code.data()); }, [&] { return load(image); });
}

CUresult cuLibraryLoadFromFile(CUlibrary* library, const char* file, CUjit_option* names,
                               void** values, unsigned count, CUlibraryOption* libraryNames,
                               void** libraryValues, unsigned libraryCount) {
  const auto with = [&](auto* load, const char* source) {
    return load(library, source, names, values, count, libraryNames, libraryValues, libraryCount);
  };
  return loadLibrary(
      textIn(file), {count, names, values},
      [&](const std::string& code) { return with(DRIVERS_OWN(cuLibraryLoadData), code.data()); },
      [&] { return with(DRIVERS_OWN(cuLibraryLoadFromFile), file); });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t bytes,
                       const char* name, unsigned count, CUjit_option* names, void** values) {
  const JitOptions options(count, names, values);
  const CUresult status =
      DRIVERS_OWN(cuLinkAddData)(link, type, data, bytes, name, count, names, values);
  if (!isRefusal(status) || type != CU_JIT_INPUT_PTX) return status;
  const auto* text = static_cast<const char*>(data);
  return addToLink(link, {text, strnlen(text, bytes)}, name, options);
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char* file, unsigned count,
                       CUjit_option* names, void** values) {
  const JitOptions options(count, names, values);
  const CUresult status = DRIVERS_OWN(cuLinkAddFile)(link, type, file, count, names, values);
  return isRefusal(status) ? addToLink(link, textIn(file), file, options) : status;
}

}  // extern "C"

}  // namespace warpbook::older_driver
