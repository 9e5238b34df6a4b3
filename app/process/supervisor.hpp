// A process between the application and a child, which ends all that the child starts. A process
// group would not do: a child that reads the terminal must stay in ours, and any can leave its own.
#pragma once

namespace warpbook::process {

// For a process between fork and exec. It forks, and returns in the new process, or with false if
// there is none. The old one passes on SIGINT, and waits for the child's end or
// for SIGTERM. It then ends every descendant, and ends itself as the child did.
bool forkUnderSupervisor(bool mayLeaveOthers);

}  // namespace warpbook::process
