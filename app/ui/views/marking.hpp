// A report's errors and findings as marks on a file, which may have been edited since it ran.
#pragma once

#include "report/report.hpp"
#include "ui/draw/code_pane.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

// `ran` is the file's text in that run. A `brief` finding gives only its title.
std::map<int, Flaw> flawsOf(const report::Report& report, const Document& document,
                            const std::string& ran, bool brief, const wording::Strings& say);

// The first finding with either side on this line of the file as it is now.
std::optional<std::size_t> findingOn(int line, const report::Report& report,
                                     const Document& document, const std::string& ran);

// The same for a slowdown. Null if there is none, or no profile.
const report::Slowdown* slowdownOn(int line, const session::Profile* profile,
                                   const Document& document, const std::string& ran);

// The errors in what has been typed since. They take the place of what the compiler said of the run
// that `report` is of. Both may be null.
void addProof(const session::Proof* proof, const report::Report* report, Marks& marks);

}  // namespace warpbook::ui
