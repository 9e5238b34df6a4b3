#include "support/extra_keys.hpp"

#include <X11/Xlib.h>

#include <array>
#include <stdexcept>

namespace warpbook::testing {

void addKeysFor(const std::string& display, std::u32string_view characters) {
  constexpr KeySym kUnicode = 0x01000000;
  Display* server = XOpenDisplay(display.c_str());
  if (server == nullptr) throw std::runtime_error("no display " + display);
  int code = 200;  // those from here on are for media keys
  for (const char32_t character : characters) {
    std::array<KeySym, 2> symbols = {kUnicode + character, kUnicode + character};
    XChangeKeyboardMapping(server, code++, symbols.size(), symbols.data(), 1);
  }
  XCloseDisplay(server);
}

}  // namespace warpbook::testing
