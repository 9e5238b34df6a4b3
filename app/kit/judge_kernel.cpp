#include "kit/judge_kernel.hpp"

#include <algorithm>

#include "base/demangle.hpp"
#include "base/files.hpp"
#include "kit/session.hpp"

namespace kit::detail {
namespace {

using warpbook::replaced;
using warpbook::report::Entry;

// Without what makes no difference to a launch: qualifiers, and whether an int has a sign.
std::string essenceOf(std::string types) {
  for (const char* word : {"const ", " const", " volatile", " restrict"}) {
    types = replaced(types, word, "");
  }
  types = replaced(types, "unsigned char", "byte");  // as an index, a char's sign does matter
  return replaced(replaced(types, "unsigned int", "int"), "unsigned", "int");
}

// The demangler writes `float const*`, and the course `const float*`.
std::string asWritten(const std::string& types) {
  std::vector<std::string> written;
  for (std::string type : warpbook::split(replaced(types, ", ", ","), ',')) {
    if (type.ends_with(" const*")) type = "const " + replaced(type, " const*", "*");
    written.push_back(type);
  }
  return warpbook::join(written, ", ");
}

// What stands between the brackets of a mangled name's declaration.
std::string typesOf(const Entry& entry) {
  const std::string declaration = warpbook::demangled(entry.symbol);
  const std::size_t open = declaration.rfind('(');
  if (open == std::string::npos) return "";
  return declaration.substr(open + 1, declaration.size() - open - 2);
}

const Entry& entryNamed(const std::string& name) {
  std::vector<const Entry*> found;
  std::vector<std::string> others;
  for (const auto& module : request().modules) {
    for (const Entry& entry : module.entries) {
      if (entry.name == name) found.push_back(&entry);
      others.push_back("`" + entry.name + "`");
    }
  }
  if (found.size() == 1) return *found.front();
  if (!found.empty()) throw Failure{{"signature", say("judge.overloaded", name)}};
  throw Failure{{"missing-kernel",
                 others.empty() ? say("judge.missing_kernel", name)
                                : say("judge.other_kernels", name, warpbook::join(others, ", "))}};
}

}  // namespace

CUfunc_st* answersKernel(const std::string& name, const std::vector<Parameter>& parameters,
                         bool bySymbol) {
  const Entry& entry = entryNamed(name);
  const bool mangled = entry.symbol != name;
  if (bySymbol && mangled)
    throw Failure{{"missing-kernel", say("judge.mangled", name, entry.symbol)}};
  std::string types;
  for (const Parameter& parameter : parameters) {
    types += (types.empty() ? "" : ", ") + parameter.type;
  }
  const std::string call = name + "(" + types + ")";
  if (mangled && essenceOf(typesOf(entry)) != essenceOf(types)) {
    throw Failure{
        {"signature", say("judge.signature", call, name + "(" + asWritten(typesOf(entry)) + ")")}};
  }
  // Sizes are all that an extern "C" kernel tells of its parameters.
  if (!std::ranges::equal(entry.parameterBytes, parameters, {}, {}, &Parameter::bytes))
    throw Failure{{"signature", say("judge.signature_sizes", call)}};
  return findKernel(name);
}

unsigned long long answersVariable(const std::string& name, std::size_t bytes) {
  const auto [address, room] = lookUpVariable(name);
  if (address == 0) throw Failure{{"signature", say("judge.missing_constant", name)}};
  if (room < bytes) throw Failure{{"signature", say("judge.small_constant", name, room, bytes)}};
  return address;
}

void checkChosenShape(const std::string& kernel, const LaunchShape& shape) {
  constexpr std::int64_t kMostThreads = 1 << 22;
  double threads = 1;
  for (const Extent& extent : {shape.grid, shape.block}) {
    if (std::min({extent.x, extent.y, extent.z}) < 0)
      throw Failure{{"invalid-launch", say("judge.shape_unset", kernel)}};
    threads *= 1.0 * extent.x * extent.y * extent.z;
  }
  if (threads > kMostThreads)
    throw Failure{{"invalid-launch", say("judge.shape_too_large", kernel, kMostThreads)}};
}

}  // namespace kit::detail
