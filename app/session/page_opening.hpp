// A lesson's page as the reader left it, with their edits and answers.
#pragma once

#include "editing/open_documents.hpp"
#include "session/messages.hpp"
#include "session/page.hpp"

namespace warpbook::session {

// With no `data` folder, nothing is read from the reader's files or saved to them.
Page openPage(std::shared_ptr<const course::Lesson> lesson, const saved::LessonProgress& saved,
              editing::OpenDocuments& documents, const Path& data, Messages& messages);

// Closes its documents.
void closePage(const Page& page, editing::OpenDocuments& documents);

}  // namespace warpbook::session
