// The table of instruction forms in forms/, and the kernels that run them.
// docs/developers/simulator-tests.md describes the table's columns.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook::differential {

// Each thread runs one case. A kernel takes the address of its sources and that of its results,
// which are kCases 64-bit words for each operand, one operand after another.
inline constexpr std::size_t kCases = 1024;
inline constexpr std::uint32_t kBlock = 128;
inline constexpr std::size_t kMostSources = 4;
inline constexpr std::size_t kMostResults = 2;
// The results are followed by 32 bytes of global memory for each thread to work on.
inline constexpr std::size_t kOutputWords = (kMostResults + 4) * kCases;

using Strings = std::vector<std::string>;
using Values = std::vector<std::uint64_t>;

struct Form {
  Strings results;  // their kinds, such as "f32"
  Strings sources;
  std::string statements;
  Strings allowances;
  bool isLibrary = false;  // the statements are CUDA C++, not PTX
  std::string kernel;
  std::string key;  // names it in a recording
};

Strings split(std::string_view text, std::string_view separator);
int bitsOf(std::string_view kind);

// Those of PTX come first. Throws std::runtime_error.
std::vector<Form> readForms(const std::string& folder);

// Runs of at most `most` forms that are in one language.
std::vector<std::span<const Form>> batchesOf(std::span<const Form> forms, std::size_t most);

// A PTX module or a CUDA C++ file, with a kernel for each form.
std::string sourceOf(std::span<const Form> batch);

}  // namespace warpbook::differential
