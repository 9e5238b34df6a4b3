// The keys that work while the X-ray is in sight.
#pragma once

#include "ui/keys.hpp"

namespace warpbook::ui {

std::vector<Key> xrayKeys();

}  // namespace warpbook::ui
