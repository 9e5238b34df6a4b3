#include "base/slot_cache.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "base/cbor.hpp"
#include "base/checksum.hpp"

namespace warpbook {
namespace {

constexpr std::size_t kSlots = 2048;
constexpr std::size_t kMostSlotBytes = std::size_t{2} << 20;

struct Slot {
  std::string question;
  std::string answer;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slot, question, answer)

}  // namespace

Path SlotCache::slotOf(std::string_view question) const {
  return folder_ / std::to_string(std::hash<std::string_view>{}(question) % kSlots);
}

std::optional<std::string> SlotCache::find(std::string_view question) const {
  std::ostringstream bytes;
  bytes << std::ifstream(slotOf(question), std::ios::binary).rdbuf();
  const std::optional<std::string_view> verified = verifiedBytes(bytes.view());
  std::optional<Slot> slot = verified ? fromCbor<Slot>(*verified) : std::nullopt;
  if (!slot || slot->question != question) return std::nullopt;
  return std::move(slot->answer);
}

void SlotCache::store(std::string_view question, std::string_view answer) const {
  if (question.size() + answer.size() > kMostSlotBytes) return;
  std::error_code error;
  create_directories(folder_, error);
  const Path draft = folder_ / (std::to_string(syscall(SYS_gettid)) + ".part");
  std::ofstream file(draft, std::ios::binary);
  file << withChecksum(toCbor(Slot{std::string(question), std::string(answer)}));
  file.close();
  if (file) rename(draft, slotOf(question), error);
  if (!file || error) remove(draft, error);
}

}  // namespace warpbook
