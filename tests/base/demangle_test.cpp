#include "base/demangle.hpp"

#include <gtest/gtest.h>

namespace warpbook {
namespace {

TEST(Demangle, NamesAKernelAsItsSourceDoes) {
  EXPECT_EQ(demangled("_Z5scaleILi8EEvPfi"), "void scale<8>(float*, int)");
  EXPECT_EQ(plainName("_Z5scaleILi8EEvPfi"), "scale<8>");
  EXPECT_EQ(plainName("_Z5applyPFffE"), "apply");
  EXPECT_EQ(plainName("_ZN6tables7weightsE"), "tables::weights");
}

TEST(Demangle, LeavesAloneWhatItCannotRead) {
  const std::string huge = "_Z1f" + std::string(100'000, 'P') + "i";
  // "f" alone is the mangled form of the type float.
  for (const std::string symbol : {"f", "", "_Z", "_Z9short)", huge.c_str()}) {
    EXPECT_EQ(plainName(symbol), symbol);
  }
}

}  // namespace
}  // namespace warpbook
