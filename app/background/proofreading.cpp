#include "background/proofreading.hpp"

#include "classroom/program_check/cases.hpp"
#include "toolchain/job_builder.hpp"

namespace warpbook::background {
namespace {

std::string errorsOfProgram(const Layout& layout, const session::ProgramToBuild& program,
                            const IsAbandoned& abandoned) {
  const report::Report report = runner::runProgram(
      layout, program.job, program.device,
      {.onBuilt = [](const report::Report&, bool) { throw process::Abandoned{}; },
       .watcher = [&](const process::Activity&, const report::Report&) { return !abandoned(); }});
  return report.error && report.error->name == "compile-error" ? report.error->detail : "";
}

}  // namespace

std::string compilerErrorsOf(const Layout& layout, const session::ProofOrder& order,
                             const IsAbandoned& abandoned) {
  if (const auto* program = std::get_if<session::ProgramToBuild>(&order))
    return errorsOfProgram(layout, *program, abandoned);
  const auto& [job, device, purpose] = std::get<session::Order>(order);
  if (const course::Exercise* exercise = session::programToJudge(purpose)) {
    const std::string name = exercise->answerName();
    report::ProgramJob built =
        program_check::jobFor(*exercise, {{name, job.edits.at(name)}}, 0, {});
    built.check = true;
    return errorsOfProgram(layout, {built, device}, abandoned);
  }
  try {
    std::ignore = toolchain::JobBuilder(layout).build(job, device, {abandoned});
    return "";
  } catch (const toolchain::CompileError& error) {
    return error.output;
  } catch (...) {
    return "";  // a run will meet the same trouble, and explain it
  }
}

}  // namespace warpbook::background
