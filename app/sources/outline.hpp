// What a source file declares, as far as host code could notice: all but the bodies of kernels and
// of device functions. It tells whether an edit can be run without building the host again.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook::sources {

using Words = std::set<std::string, std::less<>>;

struct Declaration {
  enum class Kind {
    Kernel,  // its head, without the names of its parameters or its launch bounds
    DeviceVariable,
    Named,    // a type, constant, macro or host function: it matters to whoever uses its names
    Unknown,  // such as #if: it may matter to anyone
  };
  Kind kind = Kind::Unknown;
  std::vector<std::string> tokens;
  Words names;

  [[nodiscard]] bool isKernel() const { return kind == Kind::Kernel; }
  bool operator==(const Declaration&) const = default;
};

// A file whose brackets do not match ends in an unknown declaration.
std::vector<Declaration> outlineOf(std::string_view text);

// Whether one of them declares the kernel of this name, as in "filters::scale<8>".
bool declaresKernel(const std::vector<Declaration>& declarations, const std::string& name);

// Every token outside comments.
Words tokensIn(std::string_view text);

}  // namespace warpbook::sources
