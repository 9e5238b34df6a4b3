// Takes the file system away from this process, so that no #include can reach into it.
#pragma once

#include "base/files.hpp"

namespace warpbook::process {

// Landlock is in Linux since 5.13. Before that, the folder becomes the root of the file system.
enum class Confinement { None, Landlock, Chroot };

// From now on only this folder can be read. Call it before any thread is started.
Confinement confineTo(const Path& folder);

}  // namespace warpbook::process
