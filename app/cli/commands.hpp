// The commands, a file each. They may throw Problem, which ends the program with status 2.
#pragma once

#include "cli/context.hpp"
#include "ladder/plan.hpp"
#include "report/sweep.hpp"

namespace warpbook::cli {

ExitCode openWindow(const Context& context);
ExitCode listLessons(const Context& context);
ExitCode runLessons(const Context& context);
ExitCode sweepLesson(const Context& context);
ExitCode runLadder(const Context& context);
ExitCode recordLessons(const Context& context);
ExitCode calibrateCard(const Context& context);
ExitCode doctor(const Context& context);
ExitCode checkProgram(const Context& context);
ExitCode profileProgram(const Context& context);
ExitCode judgeExercise(const Context& context);
ExitCode gradeClass(const Context& context);
ExitCode exportFolder(const Context& context);
ExitCode newPack(const Context& context);
ExitCode newAssignment(const Context& context);
ExitCode writeHandout(const Context& context);
ExitCode writeAutograder(const Context& context);
ExitCode checkPack(const Context& context);
int execProgram(const Context& context);  // returns the program's own status

ExitCode exitCodeOf(const report::Report& report);

// If Ctrl-C ended the program, it ends Warpbook too, so that a loop in a shell stops.
void passOnInterrupt(const report::Report& report);

// The lesson named, or all of them.
std::vector<course::Lesson> lessonsAskedFor(const course::Course& course,
                                            const Arguments& arguments);

report::Sweep runSweep(runner::Runner& runner, const course::Lesson& lesson,
                       const course::SweepPlan& plan, const report::Device& device,
                       const Context& context);

ladder::Plan runPlan(runner::Runner& runner, const course::Lesson& lesson,
                     const course::Values& settings, const report::Device& device,
                     const Context& context);

}  // namespace warpbook::cli
