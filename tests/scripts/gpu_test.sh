# shellcheck shell=bash
# shellcheck disable=SC2016 # The body of a stand-in expands when the stand-in runs.
# scripts/test-gpu, against stand-ins for the test programs and the card.
: "${sandbox:?run through run_case.sh}" "${clone:?}"

# tree BODY: every program has the tests One and Two. BODY runs in each, with its name in $name.
tree() {
  local kind
  mkdir -p "$sandbox/tree/bin" "$sandbox/tree/tests"
  stand_in warpbook true
  mv "$sandbox/bin/warpbook" "$sandbox/tree/bin"
  stand_in nproc "echo 16"
  stand_in nvidia-smi "echo 3900"
  for kind in command department exercise host_time lesson runner program window; do
    stand_in "${kind}_tests" 'if [[ $1 == --gtest_list_tests ]]; then
        printf "Running main()\nGpu/'"$kind"'.\n  One/0  # GetParam() = gpu\n  Two/0\n"
        exit
      fi
      name=${1#*=}
      echo "output of $name"
      '"$1"'
      echo "[  PASSED  ] 1 test."'
    mv "$sandbox/bin/${kind}_tests" "$sandbox/tree/tests"
  done
}

# run_tests STATUS [NAME=VALUE...]
run_tests() {
  exits "$@" "$clone/scripts/test-gpu" "$sandbox/tree" "$sandbox/results" tests
}

test_each_test_gets_a_line() {
  tree true
  run_tests 0
  count out "passed  Gpu/" 16
  count results/tests.txt "passed  Gpu/" 16
  has out "16 tests ran"
  lacks out "output of"
}

test_a_failure_a_skip_and_a_hang_cost_only_those_tests() {
  tree 'case $name in
      Gpu/lesson.One/0) exec sleep 100 ;;
      Gpu/runner.Two/0) echo "[  PASSED  ] 1 test."; exit 1 ;;
      Gpu/window.One/0) echo "[  PASSED  ] 0 tests."; exit 0 ;;
    esac'
  run_tests 1 WARPBOOK_GPU_TEST_SECONDS=3
  has out "TIMED OUT  Gpu/lesson.One/0"
  has out "FAILED  Gpu/runner.Two/0"
  has out "FAILED  Gpu/window.One/0"
  count out "output of" 3
  count out "passed  Gpu/" 13
}

test_tests_can_be_chosen() {
  tree true
  run_tests 0 'WARPBOOK_GPU_TESTS=(lesson|window).Two'
  count out "passed  Gpu/" 2
  run_tests 1 WARPBOOK_GPU_TESTS=Three
  has out "No GPU test matches"
}

test_a_missing_program_fails() {
  tree true
  rm "$sandbox/tree/tests/window_tests"
  run_tests 1
  has out "FAILED  to list"
}

test_lessons_run_side_by_side_only_on_a_card_with_room() {
  tree 'mkdir "$SANDBOX/card" || exit 1; sleep 0.1; rm -r "$SANDBOX/card"'
  run_tests 0
  tree 'touch "$SANDBOX/${name:11:3}"
    until [[ -e $SANDBOX/One && -e $SANDBOX/Two ]]; do sleep 0.05; done'
  stand_in nvidia-smi "echo 81000"
  run_tests 0 WARPBOOK_GPU_TESTS=lesson WARPBOOK_GPU_TEST_SECONDS=30
}
