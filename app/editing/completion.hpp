// The names that could finish the word that is being typed.
#pragma once

#include <string>
#include <vector>

#include "editing/text_buffer.hpp"

namespace warpbook::editing {

// The part of a name that ends at the caret. Empty within a comment or a string.
Selection wordBeingTyped(const TextBuffer& buffer);

// The file's own names, the nearest first, and then those of `known`. Case does not matter, though
// names whose case fits come first. The word itself is not among them.
std::vector<std::string> completionsAt(const TextBuffer& buffer,
                                       const std::vector<std::string>& known);

void completeWord(TextBuffer& buffer, const std::string& name);

}  // namespace warpbook::editing
