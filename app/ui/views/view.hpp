// What every view has. A view takes the parts of the session that it draws, as constants, and adds
// what the reader asked for to a list. Only the editor changes anything itself: the text in it.
#pragma once

#include "session/pages.hpp"
#include "session/proofreader.hpp"
#include "session/requests.hpp"
#include "session/run_state.hpp"
#include "session/sight.hpp"
#include "ui/draw/widgets.hpp"
#include "ui/speed/speed_view.hpp"
#include "wording/strings.hpp"

namespace warpbook::ui {

namespace ask = session::ask;
using course::Tool;
using editing::Document;
using session::Cue;
using session::ExercisePage;
using session::Page;
using session::Pane;
using session::Preferences;
using session::Requests;
using session::RunState;
using session::View;
using wording::Strings;

// The open lesson's page, with what its views need to know of the rest of the session.
struct OpenPage {
  const Page& page;
  const Preferences& preferences;
  const Strings& say;
  RunState runs;
  report::DeviceKind device = report::DeviceKind::Gpu;
  bool hasPrevious = false;  // a step, exercise or lesson to turn to
  bool hasNext = false;
  SpeedContent speed;
  const session::Pages& pages;
  session::Sight sight;
  const session::Proofreader& proofreader;
};

}  // namespace warpbook::ui
