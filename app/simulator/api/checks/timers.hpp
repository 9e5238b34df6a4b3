// Times that are taken before the work has been waited for, by the host's clock or by events.
// Whether that is a mistake shows only in what the program does next, so the warnings come late.
#pragma once

namespace warpbook::simulator {

struct Device;

// `caller` is the address to which the clock's function returns. Any thread may call this at any
// time; the rest need the device's lock.
void noteClockReading(const void* caller);

// The latest operation has just been queued.
void noteWorkForTimers(const Device& device);
// The current call's work is done.
void noteCallForTimers(const Device& device);
// The current call asks for the time up to an event that the host has not waited for.
void noteEarlyElapsedTime(const Device& device);

void concludeTimers();

}  // namespace warpbook::simulator
