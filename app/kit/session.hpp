// What the kit's own files share about the run in progress.
#pragma once

#include "base/loader.hpp"
#include "report/request.hpp"

namespace kit::detail {

const warpbook::report::Request& request();

// Those that every lesson's text may quote.
void reportDeviceFacts();

// Calls a function of the tap's or the simulator's, if that library is there.
template <class... Arguments>
void tell(const char* function, Arguments... arguments) {
  if (auto* found = warpbook::loader::find<void(Arguments...)>(function)) found(arguments...);
}

// Leaves what follows out of the run's Speed, or takes it in again. Pauses nest.
void pauseSpeed(bool pause);
// A judge's host code is not the student's.
void serveAsJudge();

// The address and the size of a variable in the request's modules; zeros if there is none.
std::pair<unsigned long long, std::size_t> lookUpVariable(const std::string& name);

// As kit::verify, for each type that a judge's array can have.
template <class T>
bool verifyArray(const std::string& name, const std::vector<T>& actual,
                 const std::vector<T>& expected, double tolerance = 0, std::size_t columns = 0);

// Puts the request's edited kernels in place. False if it has reported why it could not.
bool loadModules();
void unloadModules(bool contextIsSound);

}  // namespace kit::detail
