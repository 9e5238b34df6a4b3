// What an editor's keys and mouse do to its text.
#pragma once

#include <string>
#include <string_view>

#include "editing/text_buffer.hpp"

namespace warpbook::editing {

enum class Motion { Left, Right, WordLeft, WordRight, LineStart, LineEnd, TextStart, TextEnd };

// LineStart goes to the end of the indentation, and from there to the margin.
void moveCaret(TextBuffer& buffer, Motion motion, bool extending);

// The selection, or else as far as the motion leads.
void eraseText(TextBuffer& buffer, Motion motion);

// The run of letters, of punctuation or of spaces at this place.
Selection wordAt(const TextBuffer& buffer, Position place);
// With its line end.
Selection wholeLine(const TextBuffer& buffer, int line);

// A } that begins its line moves under the line that opened it.
void typeCharacter(TextBuffer& buffer, std::string_view character);

// The new line is indented as this one is, and further after an opening bracket.
void breakLine(TextBuffer& buffer);

// Line ends become LF. Control characters, and bytes that are not UTF-8, are left out.
void pasteText(TextBuffer& buffer, std::string_view text);

// The selection, or else the caret's line.
std::string copyText(const TextBuffer& buffer);
std::string cutText(TextBuffer& buffer);

// With nothing selected, indenting types spaces up to the next stop.
void indent(TextBuffer& buffer);
void outdent(TextBuffer& buffer);

// Of the selected lines, or else the caret's. The selection goes with them. `direction` is -1 or 1.
void moveLines(TextBuffer& buffer, int direction);
void duplicateLines(TextBuffer& buffer);

// Selects those lines whole, or one more if they are already.
void selectLines(TextBuffer& buffer);

// Puts // before the selected lines, or takes it away if they all have it.
void toggleComment(TextBuffer& buffer);

}  // namespace warpbook::editing
