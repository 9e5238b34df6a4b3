# shellcheck shell=bash
# How many compilers this machine can run at once.

readonly megabytes_for_a_job=600

# room_in_group FOLDER LIMIT_FILE USAGE_FILE CACHE_KEY: prints the megabytes that a control group may
# still take, if it has a limit. Cached files count as free, since the kernel drops them.
room_in_group() {
  local limit used cached
  { read -r limit <"$1/$2" && read -r used <"$1/$3"; } 2>/dev/null || return 0
  [[ $limit =~ ^[0-9]+$ ]] || return 0
  cached=$(awk -v "key=^$4\$" '$1 ~ key { sum += $2 } END { printf "%.0f", sum }' \
    "$1/memory.stat" 2>/dev/null) || cached=0
  echo $(((limit - used + cached) / 1048576))
}

# Prints the megabytes free on the machine, and within each limit on this process: a container's,
# a login's or a cluster job's. The tests put files of their own under WARPBOOK_SYSTEM_ROOT.
memory_allowances() {
  local system=${WARPBOOK_SYSTEM_ROOT:-} controllers group
  local groups=$system/sys/fs/cgroup
  awk '$1 == "MemAvailable:" { print int($2 / 1024) }' "$system/proc/meminfo" 2>/dev/null || true
  [[ -r $system/proc/self/cgroup ]] || return 0
  while IFS=: read -r _ controllers group; do
    # A group is also held to the limits of those above it.
    while true; do
      if [[ -z $controllers ]]; then
        room_in_group "$groups$group" memory.max memory.current '(in)?active_file'
        room_in_group "$groups$group" memory.high memory.current '(in)?active_file'
      elif [[ ,$controllers, == *,memory,* ]]; then
        room_in_group "$groups/memory$group" memory.limit_in_bytes memory.usage_in_bytes \
          'total_(in)?active_file'
      fi
      [[ $group == /?* ]] || break
      group=${group%/*}
    done
  done <"$system/proc/self/cgroup"
}

# One for each core, as far as the free memory goes, and never less than one.
affordable_jobs() {
  local jobs megabytes
  jobs=$(nproc)
  for megabytes in $(memory_allowances); do
    ((megabytes / megabytes_for_a_job >= jobs)) || jobs=$((megabytes / megabytes_for_a_job))
  done
  echo $((jobs > 1 ? jobs : 1))
}

compile_jobs() {
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(affordable_jobs)}"
}
