#include "diagnosis/build_advice.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <optional>

#include "base/files.hpp"
#include "diagnosis/everyday_errors.hpp"
#include "diagnosis/link_errors.hpp"
#include "diagnosis/run_errors.hpp"
#include "toolchain/libraries.hpp"

namespace warpbook::diagnosis {
namespace {

using report::Phrase;
using Words = std::initializer_list<std::string_view>;
using Pair = std::pair<std::string_view, std::string_view>;

// Members of cudaDeviceProp that CUDA 13 removed, each with the attribute that answers instead.
constexpr auto kRemovedProperties = std::to_array<Pair>({
    {"clockRate", "cudaDevAttrClockRate"},
    {"memoryClockRate", "cudaDevAttrMemoryClockRate"},
    {"kernelExecTimeoutEnabled", "cudaDevAttrKernelExecTimeout"},
    {"computeMode", "cudaDevAttrComputeMode"},
    {"deviceOverlap", "cudaDevAttrGpuOverlap"},
    {"maxTexture1DLinear", "cudaDevAttrMaxTexture1DLinearWidth"},
    {"singleToDoublePrecisionPerfRatio", "cudaDevAttrSingleToDoublePrecisionPerfRatio"},
    {"cooperativeMultiDeviceLaunch", "cudaDevAttrCooperativeLaunch"},
});

constexpr auto kMaskless = std::to_array<Pair>({
    {"__shfl", "value, lane"},
    {"__shfl_up", "value, distance"},
    {"__shfl_down", "value, distance"},
    {"__shfl_xor", "value, laneMask"},
    {"__ballot", "condition"},
    {"__any", "condition"},
    {"__all", "condition"},
});

bool holds(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

bool holdsAny(std::string_view text, Words pieces) {
  return std::ranges::any_of(pieces, [&](std::string_view piece) { return holds(text, piece); });
}

// nvcc quotes a name one way, and the host compiler another.
bool quotes(std::string_view line, std::string_view name) {
  const std::string text(name);
  return holds(line, '"' + text + '"') || holds(line, "'" + text + "'");
}

// From "FILE:3:10: fatal error: NAME: No such file or directory".
std::string missingHeaderIn(const std::string& line) {
  constexpr std::string_view kMark = "fatal error: ";
  const std::size_t start = line.find(kMark);
  const std::size_t end = line.rfind(": No such file");
  if (start == std::string::npos || end == std::string::npos || end < start) return "";
  return line.substr(start + kMark.size(), end - start - kMark.size());
}

std::optional<Phrase> refusalIn(const std::string& line, bool simulated) {
  const std::string header = Path(missingHeaderIn(line)).filename();
  const std::string undefined = undefinedNameIn(line);
  for (const toolchain::Library& library : toolchain::kLibraries) {
    if (!header.starts_with(library.stem) && !undefined.starts_with(library.stem)) continue;
    const std::string name(library.name);
    if (simulated && !library.isSimulated) return Phrase{"build.library_not_simulated", {name}};
    return Phrase{"build.library_not_installed", {name, std::string(library.package)}};
  }
  if (holdsAny(line, {"texture is not a template", "surface is not a template", "\"cudaBindTexture",
                      "\"cudaUnbindTexture", "\"cudaBindSurface"}))
    return Phrase{"build.texture_reference"};
  if (header.starts_with("cuda_gl_") || header == "cudaGL.h" || header == "gl.h")
    return Phrase{"build.graphics"};
  return std::nullopt;
}

Phrase adviceOnHeader(const std::string& header) {
  const std::string name = Path(header).filename();
  if (name.starts_with("helper_") || name.starts_with("cutil") || name == "nvrtc_helper.h")
    return {"build.sample_helper", {name}};
  if (name == "book.h" || name.starts_with("cpu_anim") || name.starts_with("cpu_bitmap") ||
      name == "wb.h")
    return {"build.book_helper", {name}};
  for (const std::string_view windows :
       {"windows.h", "Windows.h", "conio.h", "stdafx.h", "pch.h", "tchar.h", "direct.h", "io.h"}) {
    if (name == windows) return {"build.windows_header", {name}};
  }
  return {"build.missing_header", {header}};
}

std::optional<Phrase> adviceOnDeviceCode(const std::string& line) {
  for (const auto& [name, arguments] : kMaskless) {
    if (quotes(line, name))
      return Phrase{"build.maskless", {std::string(name), std::string(arguments)}};
  }
  if (holds(line, "uses too much shared data")) return Phrase{"build.too_much_shared"};
  if (holds(line, "'vote' without '.sync'"))
    return Phrase{"build.maskless", {"__ballot", "condition"}};
  if (holds(line, "without '.sync'")) return Phrase{"build.maskless", {"__shfl", "value, lane"}};
  if (holdsAny(line, {"unrecognized token", "extended character", "stray '\\"}))
    return Phrase{"build.odd_character"};
  return std::nullopt;
}

std::optional<Phrase> adviceOnLinking(const std::string& line,
                                      const std::vector<report::SourceFile>& sources) {
  if (holds(line, "cannot find -l")) return Phrase{"build.missing_library"};
  const std::string undefined = undefinedNameIn(line);
  const bool withinOneFile = holds(line, "Unresolved extern function");
  const auto cudaFiles = std::ranges::count_if(
      sources, [](const report::SourceFile& source) { return source.name.ends_with(".cu"); });
  std::optional<Phrase> cure = cureForLinkError(line, sources);
  if (withinOneFile && (!cure || cudaFiles > 1)) return Phrase{"cure.needs_rdc", {undefined}};
  if (cure || undefined.empty()) return cure;
  return undefined == "main" ? Phrase{"build.no_main"} : Phrase{"build.undefined", {undefined}};
}

std::optional<Phrase> adviceOn(const std::string& line,
                               const std::vector<report::SourceFile>& sources) {
  if (const std::string header = missingHeaderIn(line); !header.empty())
    return adviceOnHeader(header);
  for (const auto& [member, attribute] : kRemovedProperties) {
    if (holds(line, "cudaDeviceProp") && quotes(line, member))
      return Phrase{"build.removed_property", {std::string(member), std::string(attribute)}};
  }
  if (auto advice = adviceOnDeviceCode(line)) return advice;
  for (const std::string name : {"scanf", "printf", "fscanf", "sprintf", "fopen", "strcpy"}) {
    if (quotes(line, name + "_s")) return Phrase{"build.windows_function", {name}};
  }
  if (holds(line, "kernel launch from __device__")) return Phrase{"build.needs_rdc"};
  if (holds(line, "expected primary-expression before '<' token") ||
      holdsAny(line, {"'threadIdx' was not", "'blockIdx' was not", "'__global__' does not"}))
    return Phrase{"build.cuda_in_cpp"};
  return adviceOnLinking(line, sources);
}

bool isError(const std::string& line) {
  return holdsAny(line, {": error", " error: ", " error  ", " fatal ", "undefined reference",
                         "multiple definition", "Multiple definition", "is not valid on compute_70",
                         "cannot find -l"});
}

std::optional<Phrase> cureForFirstError(const std::string& output, bool inKernelFile) {
  const std::vector<std::string> lines = split(output, '\n');
  const auto first = std::ranges::find_if(lines, isError);
  if (first == lines.end()) return std::nullopt;
  return cureForCompileError({first, lines.end()}, inKernelFile);
}

// nvcc writes FILE(LINE), and the host's tools FILE:LINE.
report::SourceLine placeIn(const std::string& line,
                           const std::vector<report::SourceFile>& sources) {
  const std::size_t end = line.find(": ");
  std::string place = line.substr(0, end);
  int number = 0;
  while (!place.empty() &&
         (std::isdigit(static_cast<unsigned char>(place.back())) != 0 || place.back() == ')')) {
    const std::size_t mark = place.find_last_of("(:");
    if (mark == std::string::npos) break;
    number = static_cast<int>(std::strtol(place.c_str() + mark + 1, nullptr, 10));
    place.resize(mark);
  }
  for (const report::SourceFile& source : sources) {
    if (number > 0 && Path(source.name).lexically_normal() == Path(place).lexically_normal())
      return {source.name, number};
  }
  return {};
}

}  // namespace

report::Error explainFailedBuild(const std::string& output,
                                 const std::vector<report::SourceFile>& sources,
                                 report::DeviceKind device) {
  std::vector<std::string> errors = split(output, '\n');
  std::erase_if(errors, [](const std::string& line) { return !isError(line); });
  report::Error error = explainCompileError(output);
  error.explanation = {"build.failed"};
  for (const std::string& line : errors) {
    if (const auto refusal = refusalIn(line, device == report::DeviceKind::Simulator))
      return {.name = "unsupported",
              .explanation = *refusal,
              .where = placeIn(line, sources),
              .couldNotRun = true};
  }
  if (!errors.empty()) error.where = placeIn(errors.front(), sources);
  // Only for the first error, since the rest often follow from it.
  const std::optional<Phrase> everyday = cureForFirstError(output, false);
  for (const std::string& line : errors) {
    std::optional<Phrase> advice = adviceOn(line, sources);
    if (!advice) advice = everyday;
    if (advice) {
      error.explanation = *advice;
      error.where = placeIn(line, sources);
      break;
    }
  }
  return error;
}

report::Error explainFailedKernel(const std::string& output, const report::Edits& edits) {
  report::Error error = explainCompileError(output);
  const std::vector<std::string> lines = split(output, '\n');
  // Only the first, since the rest often follow from it.
  const auto first = std::ranges::find_if(lines, isError);
  if (first == lines.end()) return error;
  std::vector<report::SourceFile> sources;
  for (const auto& [name, text] : edits) {
    sources.push_back({name, text});
  }
  const std::string& file = error.where.file;
  const bool ofHost = file.starts_with("lessons/") && file.find("/exercises/") == file.npos;
  std::optional<Phrase> cure = adviceOnDeviceCode(*first);
  if (!cure) cure = cureForLinkError(*first, sources);
  if (!cure) cure = cureForFirstError(output, !ofHost);
  if (const std::string name = undefinedNameIn(*first); !cure && !name.empty())
    cure = Phrase{"cure.no_body", {name}};
  error.explanation = cure.value_or(error.explanation);
  return error;
}

std::vector<Remark> remarksIn(const std::string& output,
                              const std::vector<report::SourceFile>& sources) {
  std::vector<Remark> remarks;
  for (const std::string& line : split(output, '\n')) {
    const report::SourceLine where = placeIn(line, sources);
    const std::size_t afterKind = line.find(": ", line.find(": ") + 1);
    if (where.line == 0 || afterKind == std::string::npos) continue;
    if (isError(line) || holds(line, ": warning"))
      remarks.push_back({where, isError(line), line.substr(afterKind + 2)});
  }
  return remarks;
}

}  // namespace warpbook::diagnosis
