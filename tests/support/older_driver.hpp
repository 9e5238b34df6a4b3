// A computer whose driver is older than the toolkit.
#pragma once

#include "support/support.hpp"

namespace warpbook::testing {

// Puts older_driver.cpp in front of whatever else `environment` preloads.
inline process::Environment withOlderDriver(process::Environment environment) {
  const std::string folder = product().prefix / "tests";
  std::string& path =
      environment.try_emplace("LD_LIBRARY_PATH", environmentVariable("LD_LIBRARY_PATH"))
          .first->second;
  path = path.empty() ? folder : folder + ":" + path;
  environment["LD_PRELOAD"] = "libolder_driver.so:" + environment["LD_PRELOAD"];
  return environment;
}

}  // namespace warpbook::testing
