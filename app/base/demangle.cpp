#include "base/demangle.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace warpbook {
namespace {

// The demangler recurses, and its time grows faster than its input.
constexpr std::size_t kLongestSymbol = 1024;

}  // namespace

std::string demangled(std::string_view symbol) {
  std::string mangled(symbol);
  if (!symbol.starts_with("_Z") || symbol.size() > kLongestSymbol) return mangled;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : mangled;
}

std::string plainName(std::string_view symbol) {
  std::string name = demangled(symbol);
  if (name == symbol) return name;
  for (int depth = 0; !name.empty() && (depth > 0 || name.back() == ')');) {
    depth += static_cast<int>(name.back() == ')') - static_cast<int>(name.back() == '(');
    name.pop_back();
    if (depth == 0) break;
  }
  if (name.starts_with("void ")) name.erase(0, 5);
  return name;
}

}  // namespace warpbook
