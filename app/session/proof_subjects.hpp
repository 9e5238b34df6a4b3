// What the proofreader is to compile for each kind of page. Each order is built as a run of it
// would be, so that run then finds its build in the cache.
#pragma once

#include "session/page.hpp"
#include "session/playground.hpp"
#include "session/proofreader.hpp"

namespace warpbook::session {

Proofreader::Subject proofSubjectOf(const Page& page, const report::Device& simulator);
Proofreader::Subject proofSubjectOf(const Playground& playground, const report::Device& simulator);

}  // namespace warpbook::session
