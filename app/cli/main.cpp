#include <csignal>

#include "base/problem.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "runner/server.hpp"
#include "saved/progress.hpp"
#include "text/encoding.hpp"

namespace warpbook::cli {
namespace {

// Even a command that will not use the device refuses a wrong one.
void checkDevice(const Context& context) {
  devices::checkDeviceName(context.arguments.device);
  const std::string_view profile = devices::profileIn(context.arguments.device);
  if (profile.empty()) return;
  const std::vector<std::string> unused =
      devices::simulatedCard(context.layout, profile).unusedKeys;
  if (!unused.empty()) complain(context.say("profiles.unused_keys", join(unused, ", ")));
  if (context.arguments.via) complain(context.say("profiles.via_not_used"));
}

int carryOut(const Context& context) {
  checkDevice(context);
  switch (context.arguments.command) {
    case CommandName::List:
      return listLessons(context);
    case CommandName::Run:
      return runLessons(context);
    case CommandName::Sweep:
      return sweepLesson(context);
    case CommandName::Ladder:
      return runLadder(context);
    case CommandName::Record:
      return recordLessons(context);
    case CommandName::Calibrate:
      return calibrateCard(context);
    case CommandName::Doctor:
      return doctor(context);
    case CommandName::Exec:
      return execProgram(context);
    case CommandName::Check:
      return checkProgram(context);
    case CommandName::Profile:
      return profileProgram(context);
    case CommandName::Exercise:
      return judgeExercise(context);
    case CommandName::Grade:
      return gradeClass(context);
    case CommandName::Export:
      return exportFolder(context);
    case CommandName::NewPack:
      return context.arguments.program.files.empty() ? newPack(context) : newAssignment(context);
    case CommandName::Handout:
      return writeHandout(context);
    case CommandName::Gradescope:
      return writeAutograder(context);
    case CommandName::CheckPack:
      return checkPack(context);
    case CommandName::Serve:
      runner::serve(context.layout);
      return Pass;
    case CommandName::Window:
      break;
  }
  return openWindow(context);
}

// The command line goes before what the window has saved, and that before the locale.
void chooseEncoding(const Arguments& arguments) {
  saved::Progress saved;
  try {
    if (arguments.screenshot.empty()) saved = saved::ProgressFile(dataFolder()).peek();
  } catch (const Problem&) {
    saved = {};  // there is no home folder
  }
  EncodingSetting setting{arguments.encoding, arguments.language};
  if (setting.chosen.empty() && isKnownEncoding(saved.encoding)) setting.chosen = saved.encoding;
  if (!arguments.languageChosen && !saved.language.empty()) setting.language = saved.language;
  setEncodingSetting(setting);
}

int runCommand(Context& context) {
  try {
    context.say =
        wording::Strings::ofApplication(context.layout.assets(), context.arguments.language);
    if (const Arguments& given = context.arguments;
        given.via && devices::profileIn(given.device).empty()) {
      context.remote = std::make_shared<runner::RemoteClient>(
          context.layout,
          remote::LinkOptions{*given.via, given.idleLimit.value_or(remote::kDefaultIdleLimit)});
    }
    if (!context.say.patterns().empty()) return carryOut(context);
    // The one message that cannot come from the strings.
    complain("Its own files are missing from " + context.layout.share().string() +
             ". Keep bin/, lib/ and share/ together, or run scripts/start to build them again.");
  } catch (const Problem& problem) {
    complain(context.say(problem.phrase()));
  } catch (const std::exception& exception) {
    complain(exception.what());
  }
  return CouldNotRun;
}

int start(Arguments arguments) {
  arguments.languageChosen = !arguments.language.empty();
  if (!arguments.languageChosen) arguments.language = wording::languageOfLocale();
  chooseEncoding(arguments);
  Context context{std::move(arguments), Layout::ofThisProgram(), {}};
  const int status = runCommand(context);
  // The server's files are its client's, who is told there.
  if (context.arguments.command != CommandName::Serve) context.remarkOnEncodings();
  const std::optional<report::Phrase> failure = outputFailure();
  if (failure) complain(context.say(*failure));
  return failure ? CouldNotRun : status;
}

// After --help, --version or wrong usage, which are in English.
int endEarly(ExitCode status) {
  if (!outputFailure()) return status;
  complain("The output could not be written. Check that the disk has room.");
  return CouldNotRun;
}

}  // namespace
}  // namespace warpbook::cli

int main(int count, char** words) {
  // A parent may have left this ignored, and then no child's exit status could be learnt.
  std::signal(SIGCHLD, SIG_DFL);
  warpbook::cli::guardOutput();
  warpbook::cli::ExitCode exitCode{};
  const auto arguments = warpbook::cli::parseArguments(count, words, exitCode);
  return arguments ? warpbook::cli::start(*arguments) : warpbook::cli::endEarly(exitCode);
}
