#include "base/slot_cache.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

TEST(SlotCache, ForgetsADamagedAnswer) {
  const Scratch folder;
  const SlotCache cache(folder.path());
  const std::string answer("3:a\0.", 5);
  cache.store("question", answer);
  EXPECT_EQ(cache.find("question"), answer);
  EXPECT_EQ(cache.find("another"), std::nullopt);
  const Path slot = *std::filesystem::directory_iterator(folder.path());
  writeAtomically(slot, replaced(readBytes(slot), "3:a", "3:b"));
  EXPECT_EQ(cache.find("question"), std::nullopt);
}

}  // namespace
}  // namespace warpbook::testing
