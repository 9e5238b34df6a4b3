// Keys for characters that an X server's keyboard lacks.
#pragma once

#include <string>

namespace warpbook::testing {

// They stay. xdotool would map a key for a moment only, which a busy window would miss.
void addKeysFor(const std::string& display, std::u32string_view characters);

}  // namespace warpbook::testing
