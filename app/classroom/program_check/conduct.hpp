// What a program did, apart from its output: which calls it names, and how much work it queued.
#pragma once

#include <optional>

#include "classroom/program_check/cases.hpp"

namespace warpbook::program_check {

// The first of the task's `must_use` and `must_not_use` that the answer breaks. Comments and
// strings do not count.
std::optional<report::Error> brokenRule(const course::ProgramTask& task, const Answer& answer);

// The count of this name in a run that was checked and profiled. A time is rounded up to whole
// microseconds. Nothing if the run did too much for all of it to be listed.
std::optional<std::uint64_t> countIn(const report::Report& report, const std::string& count);

}  // namespace warpbook::program_check
