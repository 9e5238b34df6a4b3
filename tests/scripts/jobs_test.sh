# shellcheck shell=bash
# How many compilers run at once, on stand-in machines with 16 cores.
: "${sandbox:?run through run_case.sh}" "${clone:?}"

system=$sandbox/system
stand_in nproc "echo 16"

# machine FREE_MEGABYTES [CGROUP_LINE...]
machine() {
  mkdir -p "$system/proc/self"
  printf 'MemFree: 1024 kB\nMemAvailable: %d kB\n' $(($1 * 1024)) >"$system/proc/meminfo"
  printf '%s\n' "${@:2}" >"$system/proc/self/cgroup"
}

# group_has FILE MEGABYTES [KEY]
group_has() {
  local file=$system/sys/fs/cgroup/$1
  mkdir -p "${file%/*}"
  echo "${3:+$3 }$(($2 * 1048576))" >"$file"
}

# runs JOBS [NAME=VALUE...]
runs() {
  exits 0 WARPBOOK_SYSTEM_ROOT="$system" "${@:2}" \
    bash -euo pipefail -c "source '$clone/scripts/lib/common.sh'; compile_jobs"
  [[ $(<"$sandbox/out") == "$1" ]] || fail "expected $1 jobs"
  silent
}

test_each_job_needs_600_megabytes_and_a_core() {
  runs 16 # nothing is known of the memory
  machine 64000
  runs 16
  machine 2399
  runs 3
  machine 100
  runs 1
  runs 5 CMAKE_BUILD_PARALLEL_LEVEL=5
}

test_the_tightest_control_group_counts() {
  machine 64000 0::/user/job
  group_has user/job/memory.current 100
  echo max >"$system/sys/fs/cgroup/user/job/memory.max"
  runs 16
  group_has user/memory.max 4000
  group_has user/memory.current 3000
  runs 1
  group_has user/memory.stat 2000 inactive_file
  runs 5
  group_has user/job/memory.high 1400
  runs 2
}

test_a_container_with_the_older_control_groups() {
  machine 64000 5:cpu:/docker/abc 4:memory:/docker/abc
  group_has memory/memory.usage_in_bytes 200
  echo 9223372036854771712 >"$system/sys/fs/cgroup/memory/memory.limit_in_bytes"
  runs 16
  group_has memory/memory.limit_in_bytes 2048
  runs 3
}

test_the_build_keeps_to_it() {
  manager micromamba
  machine 1900
  start 0
  local prefix=("$sandbox"/home/.cache/warpbook/environments/cuda-*)
  stand_in cmake true
  ln -sf "$sandbox/bin/cmake" "${prefix[0]}/bin/cmake"
  start 0 WARPBOOK_SYSTEM_ROOT="$system"
  has calls "--target product --parallel 3"
}
