// Takes the file system away from this process, so that no #include or submission can reach it.
#pragma once

#include "base/files.hpp"

namespace warpbook::process {

// Landlock is in Linux since 5.13. Before that, the folder becomes the root of the file system.
enum class Confinement { None, Landlock, Chroot };

// From now on only this folder can be read. Call it before any thread is started.
Confinement confineTo(const Path& folder);

// By Landlock alone, for this process and all that it starts. Each path is a file or a folder, and
// those that do not exist are left out. Returns false if the system refuses.
bool allowOnlyFiles(const std::vector<Path>& readable, const std::vector<Path>& writable);

}  // namespace warpbook::process
