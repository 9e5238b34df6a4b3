# shellcheck shell=bash
# Runs the `gpu` tests of a tree that has no ctest. Each gets a process and a time limit of its own,
# and a line as it starts and ends, so that a run which is cut short still tells slow from hung.

# gpu_test PROGRAM NAME
gpu_test() {
  local log status=0 verdict=passed start=$SECONDS
  echo "started  $2"
  # Not a pipe, which a process that the test leaves behind would hold open.
  log=$(mktemp)
  timeout --foreground --kill-after=10 "${WARPBOOK_GPU_TEST_SECONDS:-300}" \
    "$1" "--gtest_filter=$2" >"$log" 2>&1 </dev/null || status=$?
  grep -q '^\[  PASSED  \] 1 test' "$log" || verdict=FAILED
  ((status == 0)) || verdict=FAILED
  ((status != 124)) || verdict="TIMED OUT"
  [[ $verdict == passed ]] || cat "$log"
  rm "$log"
  echo "$verdict  $2 ($((SECONDS - start)) s)"
  [[ $verdict == passed ]]
}

# gpu_test_names PROGRAM
gpu_test_names() {
  "$1" --gtest_list_tests --gtest_filter='Gpu/*' |
    awk '/^[^ ]/ { suite = $1 }
         /^  / && (suite $1) ~ ENVIRON["WARPBOOK_GPU_TESTS"] { print suite $1 }'
}

# A lesson may take 4 GB of the card, and its compilers two cores.
gpu_test_width() {
  local free cores
  free=$(nvidia-smi --query-gpu=memory.free --format=csv,noheader,nounits 2>/dev/null |
    sort -n | head -n 1)
  [[ $free =~ ^[0-9]+$ ]] || free=0
  cores=$(nproc)
  awk -v card=$((free / 4096)) -v cores=$((cores / 2)) \
    'BEGIN { width = card < cores ? card : cores; print (width > 1 ? width : 1) }'
}

# gpu_tests FOLDER: needs pipefail.
gpu_tests() {
  local kind program names width total=0 status=0
  export -f gpu_test
  for kind in command department exercise host_time lesson runner program window; do
    program=$1/${kind}_tests
    names=$(gpu_test_names "$program") || { echo "FAILED  to list the tests of $program"; status=1; }
    [[ -n $names ]] || continue
    total=$((total + $(grep -c . <<<"$names")))
    # Three of them mostly wait for nvcc. The others spin on the card or share the display.
    width=1
    [[ $kind != @(department|exercise|lesson) ]] || width=$(gpu_test_width)
    xargs -P "$width" -n 1 bash -c 'gpu_test "$@"' - "$program" <<<"$names" || status=1
  done
  ((total > 0)) || { echo "No GPU test matches WARPBOOK_GPU_TESTS=${WARPBOOK_GPU_TESTS:-}"; return 1; }
  echo "$total tests ran"
  return $status
}
