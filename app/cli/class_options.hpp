// The options of the commands that set and mark a class's work.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/arguments.hpp"

namespace warpbook::cli {

void addGradeOptions(CLI::App& command, Arguments& arguments);
void addNewPackOptions(CLI::App& command, Arguments& arguments);
void addHandoutOptions(CLI::App& command, Arguments& arguments);
void addAutograderOptions(CLI::App& command, Arguments& arguments);

// Other commands use these two as well. The first may stand before the command's name and after it.
CLI::Option* addRepeatable(CLI::App& command, const std::string& name,
                           std::vector<std::string>& into, const std::string& description);
void addFolder(CLI::App& command, Arguments& arguments, const std::string& description);

}  // namespace warpbook::cli
