#include "toolchain/job_builder.hpp"

#include <algorithm>

#include "base/hexadecimal.hpp"
#include "sources/ptx_kernels.hpp"
#include "toolchain/cache_entry.hpp"

namespace warpbook::toolchain {
namespace {

constexpr std::size_t kMostOverlays = 32;

std::vector<std::string> instancesAmong(const std::vector<report::Entry>& entries) {
  std::vector<std::string> instances;
  for (const report::Entry& entry : entries) {
    if (entry.name.ends_with('>')) instances.push_back(entry.name);
  }
  return instances;
}

KernelOrder orderFor(const std::string& file, const sources::ProgramSources& sources,
                     std::vector<std::string> instances = {}) {
  return {.file = file,
          .instances = std::move(instances),
          .output = sources.isCompiledIn(file) ? Output::MachineCode : Output::Ptx};
}

bool includesAll(const std::vector<report::Entry>& all, const std::vector<report::Entry>& some) {
  return std::ranges::all_of(some, [&](const auto& each) { return std::ranges::count(all, each); });
}

// The edits that change a file of the program.
report::Edits effectiveEdits(const report::Edits& edits, const sources::ProgramSources& sources,
                             sources::ProgramSources& original) {
  report::Edits effective = edits;
  std::erase_if(effective, [&](const auto& edit) {
    const std::string* text = original.files().find(edit.first);
    return std::ranges::count(sources.all(), edit.first) == 0 ||
           (text != nullptr && *text == edit.second);
  });
  return effective;
}

// The driver takes a launch's arguments on trust, so no rebuild would show that they no longer fit.
void remarkOnParameters(const std::string& file, sources::ProgramSources& sources,
                        sources::ProgramSources& original, std::vector<report::Note>& notes) {
  const std::vector<sources::Declaration> before = original.declarationsFrom(file);
  for (const sources::Declaration& now : sources.declarationsFrom(file)) {
    if (!now.isKernel() || std::ranges::count(before, now) > 0 ||
        std::ranges::count(before, now.names, &sources::Declaration::names) == 0)
      continue;
    notes.push_back({{"kernel.parameters_changed", {*now.names.begin()}}});
    return;
  }
}

// For a program that reads a kernel file or its PTX as it runs. The overlay has the name of the
// program's own folder, by which the paths that a compiler reports from there are shortened.
std::string workingFolder(const Path& cache, const Program& program, const report::Edits& files,
                          const BuildOptions& options) {
  const CacheEntry entry(cache,
                         program.folder.string() + program.revision + sources::describe(files),
                         options.abandoned);
  const Path overlay = entry.folder() / program.folder.filename();
  if (!entry.revision()) {
    entry.clear({});
    sources::writeOverlay(overlay, program.folder, files);
    entry.markComplete();
    pruneCache(cache, kMostOverlays);
  }
  entry.touch();
  return overlay.lexically_relative(program.folder);
}

}  // namespace

JobBuilder::JobBuilder(const Layout& layout)
    : builder_(usualBuilder(layout)),
      compiler_(layout, builder_.toolchain(), cacheFolder() / "kernels"),
      overlays_(cacheFolder() / "overlays") {}

void JobBuilder::warm(const report::Device& device) {
  compiler_.warm(toolchain().targetFor(device));
}

BuiltJob JobBuilder::build(const report::Job& job, const report::Device& device,
                           const BuildOptions& options) {
  const Task task{job, device, options};
  const bool simulated = device.kind == report::DeviceKind::Simulator;
  BuiltJob prepared{.request = {job.values, device.ordinal, simulated, job.extras}};
  addModules(task, prepared);
  if (job.edits.empty() && !job.extras.checked) {
    prepared.program = builder_.program(job.recipe, device, options);
    return prepared;
  }
  sources::ProgramSources sources(job.recipe, job.edits);
  const report::Edits builtWith = addProgram(task, sources, prepared);
  if (job.extras.checked) addDebugPtx(task, sources, builtWith, prepared);
  return prepared;
}

CompiledKernels JobBuilder::compile(const Task& task, sources::CourseFiles& files,
                                    KernelOrder order) {
  order.capability = toolchain().targetFor(task.device);
  return compiler_.compile(files, order, task.options);
}

report::Module JobBuilder::moduleOf(const Task& task, const std::string& file,
                                    const CompiledKernels& compiled) const {
  report::Module module{
      .file = file, .entries = sources::kernelsInPtx(compiled.ptx), .ptx = compiled.ptx};
  if (toolchain().targetFor(task.device) != task.device.capability) return module;
  if (task.device.kind == report::DeviceKind::Gpu) {
    module.machineCode = toHexadecimal(compiled.cubin);
  } else {
    module.assemblerLog = compiled.assemblerLog;
  }
  return module;
}

void JobBuilder::addModules(const Task& task, BuiltJob& prepared) {
  const report::Recipe& recipe = task.job.recipe;
  sources::CourseFiles files(recipe.sealed ? "" : recipe.root, task.job.edits);
  for (const std::string& file : recipe.modules) {
    const auto as = [&](Output output) {
      return compile(task, files, {.file = file, .output = output, .sealed = recipe.sealed});
    };
    const CompiledKernels compiled = as(Output::MachineCode);
    report::Module& module = prepared.request.modules.emplace_back(moduleOf(task, file, compiled));
    if (task.job.extras.checked) module.debugPtx = as(Output::DebugPtx).ptx;
    if (task.job.extras.unoptimised) module.ptx = as(Output::DebugPtx).ptx;
    prepared.warnings += compiled.warnings;
    for (const std::string& each : files.reachedFrom({file})) {
      prepared.edited = prepared.edited || task.job.edits.contains(each);
    }
  }
}

report::Edits JobBuilder::addProgram(const Task& task, sources::ProgramSources& sources,
                                     BuiltJob& prepared) {
  const report::Recipe& recipe = task.job.recipe;
  sources::ProgramSources original(recipe, {});
  report::Edits edits = effectiveEdits(task.job.edits, sources, original);
  prepared.edited = prepared.edited || !edits.empty();

  report::Edits ofHost = edits;
  std::erase_if(ofHost, [](const auto& edit) { return edit.first.starts_with("kernels/"); });
  for (const std::string& file : sources.kernelFiles()) {
    if (ofHost.empty() && !sources.isCompiledIn(file))
      remarkOnParameters(file, sources, original, prepared.notes);
  }
  std::vector<report::Edits> bases;
  if (ofHost != edits && suitsNvrtc(task, sources, original)) {
    bases.push_back(ofHost);
    if (lastBuilt_.first == recipe) bases.push_back(lastBuilt_.second);
  }
  for (const report::Edits& base : bases) {
    sources::ProgramSources built(recipe, base);
    if (!sources.needsOnlyKernels(built)) continue;
    BuiltJob swapped = prepared;
    swapped.program = builder_.program(recipe, task.device, task.options, base);
    if (!addSwaps(task, sources, built, swapped)) continue;
    prepared = std::move(swapped);
    return base;
  }
  prepared.program = builder_.program(recipe, task.device, task.options, edits);
  if (!edits.empty()) lastBuilt_ = {recipe, edits};
  return edits;
}

// A mistake in a kernel is told by NVRTC even if nvcc would have to follow: it is far sooner, and
// one missing brace does not fill the host's files with errors.
bool JobBuilder::suitsNvrtc(const Task& task, sources::ProgramSources& sources,
                            sources::ProgramSources& original) {
  const auto mistakeIn = [&](sources::ProgramSources& each, const std::string& file) {
    try {
      compile(task, each.files(), orderFor(file, each));
      return std::optional<CompileError>();
    } catch (const CompileError& error) {
      return std::optional(error);
    }
  };
  return std::ranges::all_of(sources.kernelFiles(), [&](const std::string& file) {
    if (!sources.differs(file, original)) return true;
    const std::optional<CompileError> mistake = mistakeIn(sources, file);
    if (!mistake) return true;
    // A file that never compiled by itself leans on what the host's file has before it.
    if (needsNvcc(*mistake) || original.files().find(file) == nullptr || mistakeIn(original, file))
      return false;
    throw CompileError{mistake->output};
  });
}

const std::vector<report::Entry>& JobBuilder::registeredIn(const Program& program) {
  if (registered_.first != program)
    registered_ = {program, sources::kernelsInPtx(contentOf(program.executable()))};
  return registered_.second;
}

std::vector<report::Entry> JobBuilder::registeredFrom(const Program& program,
                                                      sources::ProgramSources& sources,
                                                      const std::string& kernelFile) {
  if (!sources.isCompiledIn(kernelFile)) return {};
  const std::vector<sources::Declaration> declarations = sources.declarationsFrom(kernelFile);
  std::vector<report::Entry> entries = registeredIn(program);
  std::erase_if(entries, [&](const auto& entry) {
    return !sources::declaresKernel(declarations, entry.name);
  });
  return entries;
}

bool JobBuilder::addSwaps(const Task& task, sources::ProgramSources& sources,
                          sources::ProgramSources& built, BuiltJob& prepared) {
  report::Edits overlay;
  for (const std::string& file : sources.kernelFiles()) {
    if (!sources.differs(file, built)) continue;
    const std::vector<report::Entry> wanted = registeredFrom(prepared.program, built, file);
    CompiledKernels compiled;
    try {
      compiled = compile(task, sources.files(), orderFor(file, sources, instancesAmong(wanted)));
    } catch (const CompileError&) {
      return false;  // an instance may be of a type that only the host's files have
    }
    report::Module module = moduleOf(task, file, compiled);
    if (!includesAll(module.entries, wanted)) return false;
    module.replaces = true;
    if (sources.isCompiledIn(file)) prepared.request.modules.push_back(std::move(module));
    prepared.warnings += compiled.warnings;
    if (std::ranges::count(task.job.recipe.ptx, file) > 0) overlay[ptxFileOf(file)] = compiled.ptx;
    for (const std::string& each : sources.files().reachedFrom({file})) {
      overlay[each] = *sources.files().find(each);
    }
  }
  if (!overlay.empty())
    prepared.request.folder = workingFolder(overlays_, prepared.program, overlay, task.options);
  return true;
}

// The simulator takes the first debug PTX that has the kernel, so those of nvcc come last.
void JobBuilder::addDebugPtx(const Task& task, sources::ProgramSources& sources,
                             const report::Edits& builtWith, BuiltJob& prepared) {
  const report::Recipe& recipe = task.job.recipe;
  std::vector<report::Entry> covered;
  bool complete = true;
  for (const std::string& file : sources.kernelFiles()) {
    // A program that compiles a file itself makes the debug PTX then.
    if (!sources.isCompiledIn(file) && std::ranges::count(recipe.ptx, file) == 0) continue;
    if (!sources.standsAlone(file)) {
      complete = false;
      continue;
    }
    try {
      const KernelOrder order{
          .file = file,
          .instances = instancesAmong(registeredFrom(prepared.program, sources, file)),
          .output = Output::DebugPtx};
      prepared.request.debugPtx.push_back(compile(task, sources.files(), order).ptx);
      std::ranges::move(sources::kernelsInPtx(prepared.request.debugPtx.back()),
                        std::back_inserter(covered));
    } catch (const CompileError&) {
      complete = false;
    }
  }
  if (!complete || !includesAll(covered, registeredIn(prepared.program)))
    append(prepared.request.debugPtx,
           builder_.debugPtx(recipe, task.device, task.options, builtWith));
}

}  // namespace warpbook::toolchain
