#include "sources/variable_names.hpp"

#include <gmock/gmock.h>

namespace warpbook::testing {
namespace {

TEST(CallSites, NameTheVariableThatACallSets) {
  using sources::variablesSetBy;
  EXPECT_EQ(variablesSetBy("CHECK(cudaMalloc((void **) &dIn, n));", "cudaMalloc"),
            std::vector<std::string>{"dIn"});
  EXPECT_EQ(variablesSetBy("cudaMalloc(reinterpret_cast<void**>(&(m->rows[i])), 4)", "cudaMalloc"),
            std::vector<std::string>{"m->rows[i]"});
  EXPECT_EQ(variablesSetBy("cudaMalloc(&a, 4); cudaMallocHost(&h, 4); cudaMalloc<int>(&b, 4); "
                           "// cudaMalloc(&c, 4)",
                           "cudaMalloc"),
            (std::vector<std::string>{"a", "b"}));
  EXPECT_EQ(variablesSetBy("cudaMalloc(out, n & 3);", "cudaMalloc"), std::vector<std::string>{""});
  EXPECT_EQ(variablesSetBy("thrust::device_vector<pair<int, int>> v (100, 1);", "cudaMalloc"),
            std::vector<std::string>{"v"});
  EXPECT_EQ(variablesSetBy("device_vector<int> a(n), b(n);", "cudaMalloc"),
            std::vector<std::string>{});
}

}  // namespace
}  // namespace warpbook::testing
