// What a thread notes about a job, for the pictures.
#pragma once

struct Visit {
  unsigned mask;   // the lanes that ran with it; 0 if it never came
  unsigned start;  // in cycles
  unsigned end;
  unsigned turns;  // of the uneven loop
};

__device__ inline Visit arrive() {
  return {__activemask(), static_cast<unsigned>(clock()), 0, 0};
}

__device__ inline void leave(Visit& visit) {
  visit.end = static_cast<unsigned>(clock());
}

// Only block 0 is drawn. Each thread has a place for each job.
__device__ inline void note(Visit visit, int job, Visit* log) {
  if (blockIdx.x == 0) log[job * blockDim.x + threadIdx.x] = visit;
}
