# Packages of which only the headers are needed. The scripts add them to the environment of
# environment.yml with --no-deps, since NVIDIA's libraries behind them would add 450 MB.
name: warpbook
channels: [conda-forge, nodefaults]
dependencies:
  - eigen=5                 # the simulator's matrix products
  - cuda-nvtx-dev           # marks for a profiler, which do nothing without one
  - libcublas-dev
  - libcurand-dev
  - xxhash                  # how the simulator knows that a launch gets the same data again
