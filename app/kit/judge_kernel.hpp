// Finds the answer's kernel, and holds its parameters to what the judge passes.
#pragma once

#include <string>
#include <vector>

#include "kit/judge.hpp"
#include "kit/kit.hpp"

namespace kit::detail {

struct Parameter {
  std::string type;  // as in C++: "const float*"
  std::size_t bytes = 0;
};

// All throw Failure.
CUfunc_st* answersKernel(const std::string& name, const std::vector<Parameter>& parameters,
                         bool bySymbol);

// The address of the answer's variable of this name, which must have room for so many bytes.
unsigned long long answersVariable(const std::string& name, std::size_t bytes);

// Refuses a shape that the answer's `kernel` left unset, or that would take long to simulate.
void checkChosenShape(const std::string& kernel, const LaunchShape& shape);

}  // namespace kit::detail
