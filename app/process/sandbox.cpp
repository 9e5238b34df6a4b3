#include "process/sandbox.hpp"

#include <utility>

namespace warpbook::process {
namespace {

std::vector<Path> devicesOf(const Sandbox& sandbox) {
  std::vector<Path> devices = {"/dev/null", "/dev/zero", "/dev/urandom", "/dev/random"};
  if (!sandbox.hasGpu) return devices;
  devices.emplace_back("/dev/dxg");  // under WSL2
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/dev", ignored)) {
    if (entry.path().filename().string().starts_with("nvidia")) devices.push_back(entry.path());
  }
  return devices;
}

}  // namespace

Command confined(Command command, const Sandbox& sandbox) {
  std::vector<std::string> words = {sandbox.entry, "--folder", command.folder};
  if (!sandbox.bubblewrap.empty()) append(words, {"--bubblewrap", sandbox.bubblewrap});
  if (command.withChannel) append(words, {"--keep", std::to_string(kChannelDescriptor)});
  for (const Path& path : sandbox.readable) {
    append(words, {"--read", path});
  }
  for (const Path& path : devicesOf(sandbox)) {
    append(words, {"--device", path});
  }
  // As arguments, since LD_PRELOAD is meant for the command and not for the sandbox.
  for (const auto& [name, value] : std::exchange(command.environment, {})) {
    if (!value.empty()) append(words, {"--set", join({name, value}, "=")});
  }
  words.emplace_back("--");
  append(words, command.arguments);
  command.arguments = std::move(words);
  command.startsOthers = true;
  command.isLimited = true;
  return command;
}

}  // namespace warpbook::process
