// Whether this Linux runs inside Windows.
#pragma once

#include <cstdlib>
#include <fstream>
#include <string>

namespace warpbook {

inline bool runningUnderWsl() {
  std::string release;
  std::ifstream("/proc/sys/kernel/osrelease") >> release;
  const char* distribution = std::getenv("WSL_DISTRO_NAME");
  return release.find("icrosoft") != std::string::npos ||
         (distribution != nullptr && *distribution != '\0');
}

}  // namespace warpbook
