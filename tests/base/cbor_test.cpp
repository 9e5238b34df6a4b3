#include "base/cbor.hpp"

#include <gmock/gmock.h>

#include "base/checksum.hpp"

namespace warpbook::testing {
namespace {

using Texts = std::vector<std::string>;

TEST(Cbor, CarriesAnyBytes) {
  const Texts texts = {"", std::string("\0\xFF\xC0", 3), std::string(70'000, 'x')};
  EXPECT_EQ(fromCbor<Texts>(toCbor(texts)), texts);
}

TEST(Cbor, RefusesAPartOfAValueAndAValueOfAnotherType) {
  const std::string bytes = toCbor(Texts{"one", "two"});
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_EQ(fromCbor<Texts>(bytes.substr(0, size)), std::nullopt) << size;
  }
  EXPECT_EQ(fromCbor<Texts>(bytes + "x"), std::nullopt);
  EXPECT_EQ(fromCbor<int>(bytes), std::nullopt);
}

TEST(Checksum, RefusesAFileThatWasChangedOrHasNone) {
  const std::string file = withChecksum("one\ntwo");
  EXPECT_EQ(verifiedBytes(file), "one\ntwo");
  EXPECT_EQ(verifiedBytes(file.substr(0, file.size() - 1)), std::nullopt);
  EXPECT_EQ(verifiedBytes("7:one\ntwo."), std::nullopt);
  EXPECT_EQ(verifiedBytes(""), std::nullopt);
}

}  // namespace
}  // namespace warpbook::testing
