// The job's step on the CPU, for the judges of this lesson.
#pragma once

#include "kit/judge.hpp"

inline unsigned nextState(unsigned state, unsigned step) {
  const unsigned mixed = (state + step) * 2654435761U;
  return mixed ^ (mixed >> 15);
}
