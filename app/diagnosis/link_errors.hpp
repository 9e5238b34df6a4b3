// Why a linker finds no definition of a name, or two.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/program.hpp"

namespace warpbook::diagnosis {

// As the source would write it; empty unless the line says that a name has no definition.
std::string undefinedNameIn(const std::string& line);

// Nothing if the line is no such error, or the sources do not show its cause.
std::optional<report::Phrase> cureForLinkError(const std::string& line,
                                               const std::vector<report::SourceFile>& sources);

}  // namespace warpbook::diagnosis
