// Finds the answer's kernel, and holds its parameters to what the judge passes.
#pragma once

#include <string>
#include <vector>

#include "kit/kit.hpp"

namespace kit::detail {

struct Parameter {
  std::string type;  // as in C++: "const float*"
  std::size_t bytes = 0;
};

// Throws Failure.
CUfunc_st* answersKernel(const std::string& name, const std::vector<Parameter>& parameters,
                         bool bySymbol);

}  // namespace kit::detail
