# shellcheck shell=bash
# What the cache in front of clang-tidy remembers, and what it must not.
: "${sandbox:?run through run_case.sh}" "${clone:?}"

source_file="$sandbox/a file.cpp"
header="$sandbox/a header.hpp"
mkdir "$sandbox/cache"
touch "$source_file" "$header" "$sandbox/config"

# It says that it read the header, and finds a mistake where that holds the word.
# shellcheck disable=SC2016
stand_in clang-tidy '
  [[ $1 != --dump-config ]] || exec cat "$SANDBOX/config"
  echo "$SANDBOX/a header.hpp" >"${4#--extra-arg=}"
  ! grep mistake "$SANDBOX/a header.hpp"'

compile_with() {
  printf '  "command": "c++ %s",\n  "file": "%s"\n' "$1" "$source_file" \
    >"$sandbox/compile_commands.json"
}
compile_with -O1

# tidy_has_run STATUS TIMES [OPTION...]: runs it once more.
tidy_has_run() {
  exits "$1" CLANG_TIDY=clang-tidy CLANG_TIDY_CACHE="$sandbox/cache" \
    "$clone/scripts/lib/cached-clang-tidy" "-p=$sandbox" "${@:3}" "$source_file"
  count calls header-include-file "$2"
}

test_a_file_is_checked_again_only_if_something_that_matters_has_changed() {
  tidy_has_run 0 1
  touch "$source_file" "$header"
  tidy_has_run 0 1
  echo "// more" >"$source_file"
  tidy_has_run 0 2
  echo "// more" >"$header"
  tidy_has_run 0 3
  compile_with -O2
  tidy_has_run 0 4
  echo "Checks: more" >"$sandbox/config"
  tidy_has_run 0 5
  tidy_has_run 0 6 -checks=fewer
  tidy_has_run 0 6
}

test_a_finding_is_shown_every_time() {
  tidy_has_run 0 1
  echo mistake >"$header"
  tidy_has_run 1 2
  tidy_has_run 1 3
  has out mistake
}
