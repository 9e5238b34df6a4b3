// Typing an opening bracket also types its closing one. Whoever types both gets the same text.
#pragma once

#include "editing/text_buffer.hpp"

namespace warpbook::editing {

// Both return false, and do nothing, where the key means only what it usually does.

// Types a pair, or moves over a closing bracket that is there already.
bool typeBracket(TextBuffer& buffer, std::string_view character);

// For Backspace between a pair.
bool erasePair(TextBuffer& buffer);

}  // namespace warpbook::editing
