#include "toolchain/builder.hpp"

#include <algorithm>

#include "base/problem.hpp"
#include "base/scratch_folder.hpp"
#include "process/spare_memory.hpp"
#include "sources/course_files.hpp"
#include "toolchain/build_inputs.hpp"
#include "toolchain/cache_entry.hpp"

namespace warpbook::toolchain {
namespace {

constexpr std::chrono::minutes kCompileLimit{5};
constexpr std::chrono::minutes kConfinedCompileLimit{2};
constexpr std::size_t kMostEditedBuilds = 40;

// Host code is optimised for the CPU references, but -O2 would double the wait for a lesson.
std::vector<std::string> hostFlags() {
  std::vector<std::string> flags = {"-O1", "-ftree-vectorize"};
  append(flags, lineKeepingFlags());
  return flags;
}

// PTX escapes the bytes of a path that are not ASCII, but the folder's own name is only digits.
std::string withRelativeNames(std::string ptx, const Path& folder) {
  const std::string mark = "/" + folder.filename().string() + "/";
  for (auto at = ptx.find(mark); at != ptx.npos; at = ptx.find(mark)) {
    const std::size_t start = ptx.rfind('"', at) + 1;
    ptx.erase(start, at + mark.size() - start);
  }
  return ptx;
}

report::Edits editsReachedFrom(const Path& root, const std::string& file, report::Edits edits) {
  if (edits.empty()) return edits;
  const std::vector<std::string> reached = sources::CourseFiles(root, edits).reachedFrom({file});
  std::erase_if(edits, [&](const auto& edit) { return !std::ranges::count(reached, edit.first); });
  return edits;
}

}  // namespace

std::vector<std::string> lineKeepingFlags() {
  return {"-g1", "-fno-optimize-sibling-calls", "-fno-crossjumping", "-fno-tree-tail-merge"};
}

std::string runCompiler(const std::vector<std::string>& arguments, const Path& folder,
                        const BuildOptions& options) {
  // Flags meant for other projects would change the program behind the cache's back.
  process::Environment environment = {
      {"TMPDIR", "."}, {"LC_ALL", "C"}, {"NVCC_PREPEND_FLAGS", ""}, {"NVCC_APPEND_FLAGS", ""}};
  environment.merge(compilerVariables());
  process::Command command{arguments, folder, environment, false, options.lowPriority, true};
  std::optional<ScratchFolder> own;
  if (options.sandbox != nullptr) {
    // nvcc names its temporary files by its process id, which is the same in every sandbox.
    command.environment["TMPDIR"] = own.emplace(folder).path().filename();
    command.environment["PATH"] = Path(arguments.front()).parent_path().string() + ":/usr/bin:/bin";
    command = confined(command, *options.sandbox);
  }
  const process::CompilerSlot slot(options.abandoned);
  const process::Completed completed = process::runTool(
      command, command.isLimited ? kConfinedCompileLimit : kCompileLimit, options.abandoned);
  if (completed.passedLimit) throw CompileError{completed.output + completed.passedLimit->name};
  if (completed.output.find("No space left on device") != std::string::npos) {
    throw Problem("toolchain.disk_full", {folder});
  }
  if (!completed.status.succeeded()) throw CompileError{completed.output};
  return completed.output;
}

std::string describeTools(const Toolchain& toolchain) {
  std::vector<std::string> parts = {toolchain.version};
  for (const auto& [name, value] : compilerVariables()) {
    append(parts, {name, value});
  }
  return join(parts, "\n");
}

std::string ptxFileOf(const std::string& kernelFile) {
  return "ptx/" + Path(kernelFile).stem().string() + ".ptx";
}

Builder usualBuilder(const Layout& layout) {
  return {layout, Toolchain::find(layout), cacheFolder() / "builds"};
}

Builder::Builder(Layout layout, Toolchain toolchain, Path cache)
    : layout_(std::move(layout)), toolchain_(std::move(toolchain)), cache_(std::move(cache)) {}

Builder::Arguments Builder::nvcc(const Arguments& arguments) const {
  Arguments all = {toolchain_.nvcc, "-ccbin", toolchain_.hostCompiler, "-std=c++20",
                   "-Wno-deprecated-gpu-targets"};
  append(all, arguments);
  return all;
}

Builder::Step Builder::ptxStep(const std::string& kernelFile, const std::string& output,
                               int capability, const char* debugging) const {
  return {
      nvcc({"-I.", "-Iinclude", "-ptx", debugging, "-arch=compute_" + std::to_string(capability),
            kernelFile, "-o", output, "-MD", "-MF", Path(output).stem().string() + ".ptx.d"})};
}

Builder::Step Builder::objectStep(const std::string& source, const std::string& object,
                                  const report::Device& device) const {
  Arguments compile;
  if (source.ends_with(".cu")) {
    compile = nvcc(toolchain_.codeFlagsFor(device));
    append(compile, {"-Xcompiler", join(hostFlags(), ",")});
  } else {
    compile = {toolchain_.hostCompiler, "-std=c++20", "-isystem", toolchain_.headers};
    append(compile, hostFlags());
  }
  append(compile, {"-I.", "-Iinclude", "-c", source, "-o", object, "-MD", "-MF", object + ".d"});
  return {compile};
}

// The host compiler's objects are the same for every card, and for every edit that they do not
// read.
Path Builder::objectApart(const Path& root, const std::string& source, const BuildOptions& options,
                          const report::Edits& edits) const {
  const Step step = objectStep(source, "host.o", {});
  return build(root, editsReachedFrom(root, source, edits), {step}, options).folder / "host.o";
}

Program Builder::program(const report::Recipe& recipe, const report::Device& device,
                         const BuildOptions& options, const report::Edits& edits) const {
  const int target = toolchain_.targetFor(device);
  std::vector<Step> steps;
  Arguments link = {toolchain_.hostCompiler, "-o", "program"};
  for (const std::string& source : recipe.hosts) {
    if (source.ends_with(".cpp") && source != recipe.hosts.front()) {
      link.push_back(objectApart(recipe.root, source, options, edits));
      continue;
    }
    link.push_back("host" + std::to_string(steps.size()) + ".o");
    steps.push_back(objectStep(source, link.back(), device));
  }
  if (std::ranges::any_of(recipe.hosts,
                          [](const std::string& file) { return file.ends_with(".cu"); })) {
    link.emplace_back("-lcudart");
  }
  append(link, {"-Llib", "-L" + toolchain_.libraries.string(),
                "-L" + (toolchain_.libraries / "stubs").string(), "-lwarpbook_kit",
                // The kit calls the driver even if the lesson does not.
                "-Wl,--no-as-needed", "-lcuda"});
  for (const std::string& library : recipe.libraries) {
    link.push_back("-l" + library);
  }
  steps.push_back({.arguments = link, .links = true});
  for (const std::string& kernelFile : recipe.ptx) {
    steps.push_back(ptxStep(kernelFile, ptxFileOf(kernelFile), target));
  }
  return build(recipe.root, edits, steps, options);
}

std::vector<std::string> Builder::debugPtx(const report::Recipe& recipe,
                                           const report::Device& device,
                                           const BuildOptions& options,
                                           const report::Edits& edits) const {
  std::vector<std::string> sources = recipe.hosts;
  append(sources, recipe.ptx);
  std::vector<std::string> texts;
  for (const std::string& source : sources) {
    if (!source.ends_with(".cu")) continue;
    const Step step = ptxStep(source, "debug.ptx", toolchain_.targetFor(device), "-G");
    const Path folder = build(recipe.root, edits, {step}, options).folder;
    texts.push_back(withRelativeNames(readText(folder / "debug.ptx"), folder));
  }
  return texts;
}

Path Builder::tool(const std::string& name) const {
  const std::optional<Path> path = toolchain_.tool(name);
  if (!path) throw Problem("toolchain.no_tool", {name, toolchain_.nvcc});
  return *path;
}

Listing Builder::listing(const Path& root, const std::string& kernelFile,
                         const report::Device& device, const BuildOptions& options,
                         const report::Edits& edits) const {
  const int target = toolchain_.targetFor(device);
  const std::vector<Step> steps = {
      ptxStep(kernelFile, "kernel.ptx", target),
      {{tool("ptxas"), "-arch=sm_" + std::to_string(target), "kernel.ptx", "-o", "kernel.cubin"}},
      {{tool("nvdisasm"), "--print-code", "kernel.cubin"}, "kernel.sass"}};
  const Path folder = build(root, editsReachedFrom(root, kernelFile, edits), steps, options).folder;
  return {readText(folder / "kernel.ptx"), readText(folder / "kernel.sass")};
}

std::string Builder::sass(const std::string& ptx, const report::Device& device,
                          const BuildOptions& options) const {
  const std::string target = "-arch=sm_" + std::to_string(toolchain_.targetFor(device));
  const Path cache = cache_ / "edited";
  const CacheEntry entry(cache, describeTools(toolchain_) + stampOf(tool("ptxas")) + target + ptx,
                         options.abandoned);
  const Path listing = entry.folder() / "kernel.sass";
  if (!entry.revision()) {
    entry.clear({});
    pruneCache(cache, kMostEditedBuilds);
    writeAtomically(entry.folder() / "kernel.ptx", ptx);
    // PTX that was made with -G says so, and ptxas then keeps its lines unasked.
    Arguments assemble = {tool("ptxas"), target, "kernel.ptx", "-o", "kernel.cubin"};
    if (ptx.find(", debug\n") == std::string::npos) assemble.emplace_back("-lineinfo");
    runCompiler(assemble, entry.folder(), options);
    const Arguments print = {tool("nvdisasm"), "--print-code", "--print-line-info", "kernel.cubin"};
    writeAtomically(listing, runCompiler(print, entry.folder(), options));
    entry.markComplete();
  }
  entry.touch();
  return readText(listing);
}

// nvcc hands its arguments to a shell. It therefore sees the course and Warpbook's own files only
// through links with plain names, whatever their real paths hold.
Program Builder::build(const Path& root, const report::Edits& edits, const std::vector<Step>& steps,
                       const BuildOptions& options) const {
  std::vector<std::string> description = {describeTools(toolchain_), root, layout_.prefix};
  for (const Step& step : steps) {
    append(description, step.arguments);
  }
  if (!edits.empty()) description.push_back(sources::describe(edits));
  // There is no end to edits, so their builds are kept apart and pruned.
  const Path cache = edits.empty() ? cache_ : cache_ / "edited";
  const CacheEntry entry(cache, join(description, "\n"), options.abandoned);
  entry.touch();
  if (const std::optional<std::string> revision = entry.revision())
    return {entry.folder(), *revision};

  entry.clear({{"include", layout_.headers()}, {"lib", layout_.libraries()}});
  if (!edits.empty()) pruneCache(cache, kMostEditedBuilds);
  for (const std::string top : {"lessons", "kernels", "exercises"}) {
    report::Edits within;
    for (const auto& [file, text] : edits) {
      if (sources::isCoursePath(file) && file.starts_with(top))
        within[file.substr(top.size() + 1)] = text;
    }
    if (within.empty()) {
      create_directory_symlink(root / top, entry.folder() / top);
    } else {
      sources::writeOverlay(entry.folder() / top, root / top, within);
    }
  }
  createFolder(entry.folder() / "ptx");
  const auto started = std::filesystem::file_time_type::clock::now();
  BuildInputs inputs;
  for (const Step& step : steps) {
    const std::string output = step.links
                                   ? runLinker(step.arguments, entry.folder(), options, inputs)
                                   : runCompiler(step.arguments, entry.folder(), options);
    if (!step.outputTo.empty()) writeAtomically(entry.folder() / step.outputTo, output);
  }
  addCompiledFiles(toolchain_, {"-I.", "-Iinclude"}, entry.folder(), options, inputs);
  return {entry.folder(), entry.markComplete(inputs, started)};
}

}  // namespace warpbook::toolchain
