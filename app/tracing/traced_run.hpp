// Reruns a lesson or a program on the simulator, with every check, and brings back one block's
// trace.
#pragma once

#include <functional>
#include <memory>

#include "runner/runner.hpp"
#include "xray/trace_order.hpp"

namespace warpbook::tracing {

// Whatever goes wrong is in the report.
report::Report runAndTrace(const Layout& layout, runner::Runner& runner,
                           const xray::TraceOrder& order,
                           const std::function<void(std::unique_ptr<xray::TracedBlock>)>& onTraced,
                           const process::Watcher& watcher);

}  // namespace warpbook::tracing
