// A file of a lesson, or an answer, in the editor: with the marks of the page's last run.
#pragma once

#include "ui/views/editing_view.hpp"

namespace warpbook::ui {

// Its name, with a dot if it is edited, or a warning if its original has changed under the edit.
std::string tabLabelOf(const Document& document);

// Fills what is left of the current card. `lit` are lines of the course's text, and `rescroll`
// brings them into sight again.
void drawPageDocument(EditingView& view, const OpenPage& open, Document& document,
                      const std::set<int>& lit, bool rescroll, Requests& asked);

}  // namespace warpbook::ui
