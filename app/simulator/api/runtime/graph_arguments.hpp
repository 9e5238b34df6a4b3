// The lists that the runtime's calls on graphs take and give.
#pragma once

#include <algorithm>

#include "simulator/api/runtime/entry.hpp"

// CUDA 13 gave many of these calls one more parameter, about edges. It only holds hints.
#if CUDART_VERSION >= 13000
#define WARPBOOK_EDGES(type) type,  // NOLINT(bugprone-macro-parentheses)
#else
#define WARPBOOK_EDGES(type)
#endif

namespace warpbook::simulator {

inline Nodes nodesIn(const cudaGraphNode_t* nodes, std::size_t count) {
  return nodes != nullptr ? Nodes(nodes, nodes + count) : Nodes(count);
}

// With no array, the caller asks only how many there are.
inline CUresult giveNodes(const Nodes& all, cudaGraphNode_t* nodes, std::size_t* count) {
  if (count == nullptr) return CUDA_ERROR_INVALID_VALUE;
  if (nodes == nullptr) return answer(count, all.size());
  std::fill_n(nodes, *count, nullptr);
  *count = std::min(*count, all.size());
  std::copy_n(all.begin(), *count, nodes);
  return CUDA_SUCCESS;
}

}  // namespace warpbook::simulator
