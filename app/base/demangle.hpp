// The names of the source, from the symbols that the compiler made of them. A symbol that is not
// mangled, or is too long to read, comes back unchanged.
#pragma once

#include <string>
#include <string_view>

namespace warpbook {

// In full: "void scale<8>(float*, int)".
std::string demangled(std::string_view symbol);

// Without a function's parameters and its `void`: "scale<8>".
std::string plainName(std::string_view symbol);

}  // namespace warpbook
