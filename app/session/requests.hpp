// All that a reader can ask for. Views and keys only add these to a list, and the session carries
// them out once the frame is drawn. Each group goes to one part of the session.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "base/files.hpp"
#include "report/report.hpp"
#include "session/preferences.hpp"
#include "session/screen.hpp"
#include "xray/moments.hpp"
#include "xray/trace_order.hpp"

namespace warpbook::editing {
class Document;
}

namespace warpbook::session {

// Ways of looking at a result, and their names in that order.
enum class View { Picture, Steps, Sweep, Occupancy, Speed };
inline constexpr std::array<std::string_view, 5> kViewNames = {"picture", "steps", "sweep",
                                                               "occupancy", "speed"};

enum class ProgramMode { Run, Check, Profile };

// Each is a file of assets/templates, with its words under "template.NAME".
inline constexpr std::array kTemplates = {"program", "vector", "matrix", "shared"};

// What the reader has typed for a program. It counts from the next run on.
struct ProgramFields {
  std::string arguments;
  std::string flags;
  std::string input;

  bool operator==(const ProgramFields&) const = default;
};

// The other way round: what the session asks a view to do once, when it is next drawn.
enum class Cue { ScrollToLines, ScrollToFinding, EnterEditor, ShowRungDiff, FindInEditor };
using Cues = std::set<Cue>;

// A `direction` is -1 or 1.
namespace ask {
// clang-format off

// Of the open lesson's page.
struct GoToStep { std::size_t index; };
struct GoToExercise { std::size_t index; };
struct ShowView { View view; };
struct ShowSource { std::string name; };
struct ShowPicture { std::string name; };
struct SetParameter { std::string name; std::optional<report::Value> value; };  // or its default
struct UseSettings { report::Values settings; };
struct GoToCall { std::ptrdiff_t index; };
struct StepThroughCalls { int direction; };
struct PointAt { report::SourceLine line; };
struct TogglePin {};
struct SweepOver { std::string parameter; };
struct AnswerQuestion { std::string key; int answer; };
struct RevealStep {};  // without answering its question
struct ResetSettings {};  // to those that the step opens with
struct ShowNextHint {};
struct ToggleSolution {};

// Of the Playground.
struct RunProgram { std::optional<ProgramMode> mode; };  // or as the last time
struct StopProgram {};
struct OpenExample {};
struct NewProgram { std::string from; };  // one of kTemplates
struct OpenRecent { std::size_t index; };
struct ShowProgram { std::size_t index; };
struct ChangeProgram { int direction; };
struct CloseProgram {};
struct SaveProgramAs { Path file; };
struct SetFields { ProgramFields fields; };
struct ShowProgramFile { std::string name; };
struct PointAtProgramLine { report::SourceLine line; };
struct SelectFindingOn { report::SourceLine line; };
struct ShowProgramSpeed { bool shown; };

// Of the X-ray.
struct AimAt { xray::Aim aim; };
struct GoToFinding { report::Finding finding; };
struct GoToSide { xray::Side side; };
struct DropMark {};
struct Seek { std::ptrdiff_t step; };
struct StepByLine { int direction; };
struct StepByBarrier { int direction; };
struct RunToLine { report::SourceLine line; };
struct SelectLine { report::SourceLine line; };
struct ChooseThread { std::uint32_t thread; };
struct MoveByThreads { int threads; };
struct ChooseAccess { std::size_t index; };
struct TogglePlaying {};
struct ChangeSpeed {};
struct MakeSass {};

// Of the devices.
struct UseDevice { report::Device device; };
struct OpenLink {};
struct CancelLink {};
struct HideLinkNews {};

// Of the screen, or of whatever is in sight.
struct OpenLesson { std::size_t index; };
struct ChangeLesson { int direction; };
struct Turn { int direction; };
struct ShowPlayground {};
struct TogglePlayground {};
struct OpenProgram { std::vector<Path> paths; };  // files or folders
struct ToggleXray {};
struct ShowStart {};
struct Continue {};  // from the start page
struct OpenPlace { std::size_t lesson; std::size_t step; std::optional<std::size_t> exercise; };
struct ShowDialog { Dialog dialog; std::string searchedFor; bool isByKey = false; };
struct ReviewQuestion { std::size_t lesson; std::string key; int answer; };
struct Maximise { Pane pane; };  // or goes back to the whole page, if that one already is
struct EnterEditor {};
struct Escape {};
struct Run {};  // with whatever has been typed since the last time
struct SelectFinding { std::size_t index; std::optional<report::SourceLine> side; };
struct SelectNextFinding { int direction; };
struct InspectFinding { std::size_t index; };  // in the X-ray
struct GoToLine { report::SourceLine line; };
struct VisitStep { std::string lesson; std::string step; };  // by their ids
struct EndVisit { bool goesBack; };

// Of the runs.
struct RunAgain {};
struct Stop {};
struct StartSweep {};

// Of one document.
struct ForDocument {
  enum class Action { Reset, Restore, KeepMine, ConvertToUtf8, OpenOutside, CopyPath, Refuse };
  editing::Document* document;
  Action action;    // Refuse says that the editor did not take a text, which was too large
  int version = 0;  // to restore
};

// Of the session as a whole.
struct Toggle { bool Preferences::* preference; };
struct Zoom { int direction; };  // 0 goes back to 100%
struct SwitchLanguage {};
struct ChooseEncoding { std::string name; };  // empty follows the language
struct MakeListing { std::string kernelFile; };
struct PickFiles {};
struct PickNewName {};  // for the Playground's file in sight
struct SaveEdits {};    // in the Playground, also that file itself
struct DismissMessage {};
struct FollowLink { std::string address; };  // as course::Run has it
enum class Export { Json, Csv, Picture, Program, Answers, CommandLine };

// A view has done what this cue asked.
struct CueTaken { Cue cue; };

// clang-format on
}  // namespace ask

using PageRequest =
    std::variant<ask::GoToStep, ask::GoToExercise, ask::ShowView, ask::ShowSource, ask::ShowPicture,
                 ask::SetParameter, ask::UseSettings, ask::GoToCall, ask::StepThroughCalls,
                 ask::PointAt, ask::TogglePin, ask::SweepOver, ask::AnswerQuestion, ask::RevealStep,
                 ask::ResetSettings, ask::ShowNextHint, ask::ToggleSolution>;
using PlaygroundRequest =
    std::variant<ask::RunProgram, ask::StopProgram, ask::OpenExample, ask::SetFields,
                 ask::ShowProgramFile, ask::PointAtProgramLine, ask::SelectFindingOn,
                 ask::ShowProgramSpeed, ask::NewProgram, ask::OpenRecent, ask::ShowProgram,
                 ask::ChangeProgram, ask::CloseProgram, ask::SaveProgramAs>;
using XrayRequest =
    std::variant<ask::AimAt, ask::GoToFinding, ask::GoToSide, ask::DropMark, ask::Seek,
                 ask::StepByLine, ask::StepByBarrier, ask::RunToLine, ask::SelectLine,
                 ask::ChooseThread, ask::MoveByThreads, ask::ChooseAccess, ask::TogglePlaying,
                 ask::ChangeSpeed, ask::MakeSass>;
using DeviceRequest =
    std::variant<ask::UseDevice, ask::OpenLink, ask::CancelLink, ask::HideLinkNews>;
using ScreenRequest =
    std::variant<ask::OpenLesson, ask::ChangeLesson, ask::Turn, ask::ShowPlayground,
                 ask::TogglePlayground, ask::OpenProgram, ask::ToggleXray, ask::ShowStart,
                 ask::Continue, ask::OpenPlace, ask::ShowDialog, ask::ReviewQuestion, ask::Maximise,
                 ask::EnterEditor, ask::Escape, ask::Run, ask::SelectFinding,
                 ask::SelectNextFinding, ask::InspectFinding, ask::GoToLine, ask::VisitStep,
                 ask::EndVisit>;
using RunRequest = std::variant<ask::RunAgain, ask::Stop, ask::StartSweep>;
using SessionRequest =
    std::variant<ask::Toggle, ask::Zoom, ask::SwitchLanguage, ask::ChooseEncoding, ask::MakeListing,
                 ask::PickFiles, ask::PickNewName, ask::SaveEdits, ask::DismissMessage,
                 ask::FollowLink, ask::Export>;

using Request =
    std::variant<PageRequest, PlaygroundRequest, XrayRequest, DeviceRequest, ScreenRequest,
                 RunRequest, ask::ForDocument, SessionRequest, ask::CueTaken>;
using Requests = std::vector<Request>;

// Whether the cue is given. The view that calls this must then act on it.
inline bool takeCue(const Cues& cues, Cue cue, Requests& asked) {
  if (cues.contains(cue)) asked.emplace_back(ask::CueTaken{cue});
  return cues.contains(cue);
}

}  // namespace warpbook::session
