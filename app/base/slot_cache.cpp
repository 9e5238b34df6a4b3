#include "base/slot_cache.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "base/wire.hpp"

namespace warpbook {
namespace {

constexpr std::size_t kSlots = 2048;
constexpr std::size_t kMostSlotBytes = std::size_t{2} << 20;

std::string digestOf(std::string_view text) {
  return std::to_string(std::hash<std::string_view>{}(text));
}

}  // namespace

Path SlotCache::slotOf(std::string_view question) const {
  return folder_ / std::to_string(std::hash<std::string_view>{}(question) % kSlots);
}

// A slot is not synced to the disk, so after a power cut it may hold anything. The digest tells.
std::optional<std::string> SlotCache::find(std::string_view question) const {
  std::ostringstream bytes;
  bytes << std::ifstream(slotOf(question), std::ios::binary).rdbuf();
  std::optional<wire::Message> slot = wire::unpack(bytes.view());
  if (!slot || slot->size() != 3 || (*slot)[0] != question || (*slot)[2] != digestOf((*slot)[1]))
    return std::nullopt;
  return std::move((*slot)[1]);
}

void SlotCache::store(std::string_view question, std::string_view answer) const {
  if (question.size() + answer.size() > kMostSlotBytes) return;
  std::error_code error;
  create_directories(folder_, error);
  const Path draft = folder_ / (std::to_string(syscall(SYS_gettid)) + ".part");
  std::ofstream file(draft, std::ios::binary);
  file << wire::pack({std::string(question), std::string(answer), digestOf(answer)});
  file.close();
  if (file) rename(draft, slotOf(question), error);
  if (!file || error) remove(draft, error);
}

}  // namespace warpbook
