#include "simulator/ptx/link.hpp"

#include <algorithm>
#include <set>

namespace warpbook::simulator::ptx {
namespace {

using Names = std::set<std::string>;
using Renaming = std::map<std::string, std::string>;

void rename(std::string& name, const Renaming& renaming) {
  if (const auto found = renaming.find(name); found != renaming.end()) name = found->second;
}

void rename(std::vector<Expression>& expressions, const Renaming& renaming) {
  for (Expression& expression : expressions) {
    rename(expression.name, renaming);
    rename(expression.items, renaming);
  }
}

// A function's own variable of the same name is renamed too, and so still hides the other.
void rename(std::vector<Variable>& variables, const Renaming& renaming) {
  for (Variable& variable : variables) {
    rename(variable.name, renaming);
    rename(variable.initialValues, renaming);
  }
}

void rename(Module& module, const Renaming& renaming) {
  rename(module.variables, renaming);
  for (Function& function : module.functions) {
    rename(function.name, renaming);
    rename(function.results, renaming);
    rename(function.parameters, renaming);
    rename(function.variables, renaming);
    for (Statement& statement : function.statements) {
      rename(statement.operands, renaming);
    }
  }
}

Names definedIn(const Module& module, bool visible) {
  Names names;
  for (const Variable& variable : module.variables) {
    if (!variable.external && variable.visible == visible) names.insert(variable.name);
  }
  for (const Function& function : module.functions) {
    if (function.visible == visible) names.insert(function.name);
  }
  return names;
}

// Its source files and locations take numbers after those that `whole` has.
void moveLocations(Module& module, Module& whole) {
  const int firstFile = whole.files.empty() ? 0 : whole.files.rbegin()->first + 1;
  const auto firstLocation = static_cast<int>(whole.locations.size());
  std::map<int, int> numbers;
  for (auto& [number, path] : module.files) {
    numbers[number] = firstFile + static_cast<int>(numbers.size());
    whole.files[numbers[number]] = std::move(path);
  }
  for (Location location : module.locations) {
    location.file = numbers.contains(location.file) ? numbers[location.file] : -1;
    if (location.inlinedAt >= 0) location.inlinedAt += firstLocation;
    whole.locations.push_back(location);
  }
  for (Function& function : module.functions) {
    for (ScopedVariable& variable : function.locals) {
      variable.file = numbers.contains(variable.file) ? numbers[variable.file] : -1;
    }
    for (Statement& statement : function.statements) {
      if (statement.location >= 0) statement.location += firstLocation;
    }
  }
}

}  // namespace

Module link(std::vector<Module> modules) {
  if (modules.size() == 1) return std::move(modules.front());
  Names visible;
  for (const Module& module : modules) {
    visible.merge(definedIn(module, true));
  }

  Module whole;
  Names taken = visible;
  Names placed;
  for (std::size_t index = 0; index < modules.size(); ++index) {
    Module& module = modules[index];
    Renaming renaming;
    for (const std::string& name : definedIn(module, false)) {
      if (!taken.insert(name).second) renaming[name] = name + "$" + std::to_string(index);
    }
    if (!renaming.empty()) rename(module, renaming);
    moveLocations(module, whole);
    whole.version = std::max(whole.version, module.version);
    whole.isUnoptimised |= module.isUnoptimised;
    whole.target = std::max(whole.target, module.target);
    for (Variable& variable : module.variables) {
      if (variable.external && visible.contains(variable.name)) continue;
      if (placed.insert(variable.name).second) whole.variables.push_back(std::move(variable));
    }
    for (Function& function : module.functions) {
      if (placed.insert(function.name).second) whole.functions.push_back(std::move(function));
    }
  }
  return whole;
}

}  // namespace warpbook::simulator::ptx
