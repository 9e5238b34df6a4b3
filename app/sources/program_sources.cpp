#include "sources/program_sources.hpp"

#include <algorithm>

namespace warpbook::sources {
namespace {

using Kind = Declaration::Kind;

bool isKernelSide(const std::string& file) { return file.starts_with("kernels/"); }

bool sameText(const std::string* one, const std::string* another) {
  return one != nullptr && another != nullptr && *one == *another;
}

}  // namespace

ProgramSources::ProgramSources(const report::Recipe& recipe, report::Edits edits)
    : files_(recipe.root, std::move(edits)), compiledIn_(files_.reachedFrom(recipe.hosts)) {
  std::set<std::string> kernelFiles(recipe.kernels.begin(), recipe.kernels.end());
  kernelFiles.insert(recipe.ptx.begin(), recipe.ptx.end());
  for (const std::string& file : compiledIn_) {
    if (isKernelSide(file) && file.ends_with(".cu") && std::ranges::count(recipe.hosts, file) == 0)
      kernelFiles.insert(file);
  }
  kernelFiles_.assign(kernelFiles.begin(), kernelFiles.end());
  all_ = compiledIn_;
  append(all_, kernelFiles_);
  all_ = files_.reachedFrom(all_);
}

bool ProgramSources::isCompiledIn(const std::string& file) const {
  return std::ranges::count(compiledIn_, file) > 0;
}

std::vector<Declaration> ProgramSources::declarationsFrom(const std::string& file) {
  std::vector<Declaration> declarations;
  for (const std::string& each : files_.reachedFrom({file})) {
    std::ranges::move(outlineOf(*files_.find(each)), std::back_inserter(declarations));
  }
  return declarations;
}

bool ProgramSources::differs(const std::string& kernelFile, ProgramSources& other) {
  return std::ranges::any_of(files_.reachedFrom({kernelFile}), [&](const std::string& file) {
    return !sameText(files_.find(file), other.files_.find(file));
  });
}

const Words& ProgramSources::hostWords() {
  if (hostWords_) return *hostWords_;
  Words words;
  const std::vector<std::string> ofKernels = files_.reachedFrom(kernelFiles_);
  for (const std::string& file : compiledIn_) {
    if (std::ranges::count(ofKernels, file) == 0) words.merge(tokensIn(*files_.find(file)));
  }
  return hostWords_.emplace(std::move(words));
}

bool ProgramSources::standsAlone(const std::string& kernelFile) {
  if (!isCompiledIn(kernelFile)) return true;
  // A graph's node names its kernel in a structure, which the tap does not look into.
  for (const char* word : {"__global__", "__device__", "cudaKernelNodeParams"}) {
    if (hostWords().contains(word)) return false;
  }
  return std::ranges::count(declarationsFrom(kernelFile), Kind::DeviceVariable,
                            &Declaration::kind) == 0;
}

bool ProgramSources::needsOnlyKernels(ProgramSources& built) {
  if (compiledIn_ != built.compiledIn_) return false;
  const std::vector<std::string> ofKernels = files_.reachedFrom(kernelFiles_);
  std::vector<Declaration> changed;
  Words used = hostWords();
  for (const std::string& file : compiledIn_) {
    const std::string* now = files_.find(file);
    const std::string* then = built.files_.find(file);
    if (std::ranges::count(ofKernels, file) == 0) {
      if (!sameText(now, then)) return false;
      continue;
    }
    const std::vector<Declaration> after = outlineOf(*now);
    std::vector<Declaration> gone = outlineOf(*then);
    for (const Declaration& declaration : after) {
      const auto same = std::ranges::find(gone, declaration);
      if (same == gone.end()) {
        changed.push_back(declaration);
        continue;
      }
      gone.erase(same);
      used.insert(declaration.tokens.begin(), declaration.tokens.end());
    }
    changed.insert(changed.end(), gone.begin(), gone.end());
  }

  const auto isNoticed = [&](const Declaration& declaration) {
    return declaration.kind == Kind::Unknown ||
           std::ranges::any_of(declaration.names,
                               [&](const std::string& name) { return used.contains(name); });
  };
  return std::ranges::none_of(changed, isNoticed) &&
         std::ranges::all_of(kernelFiles_, [&](const std::string& file) {
           return !differs(file, built) || (standsAlone(file) && built.standsAlone(file));
         });
}

}  // namespace warpbook::sources
