# shellcheck shell=bash
# Creating, sharing and resuming the environment.
: "${sandbox:?run through run_case.sh}" "${clone:?}" "${home:?}"

manager micromamba

# disk_with MEGABYTES
disk_with() {
  stand_in df "echo heading; echo disk 90000 1 $1"
}

test_packages_are_passed_without_comments() {
  printf '%s\r\n' 'channels:' '  - conda-forge' 'dependencies:' '  - fmt  # text' '  # note' \
    '  - cuda-version=13.0' >"$clone/environment.yml"
  start 0
  has calls "--channel conda-forge fmt cuda-version=13.0 root="
}

test_another_clone_reuses_it() {
  start 0
  new_clone "$sandbox/second"
  exits 0 "$sandbox/second/scripts/start"
  count calls create 1
}

test_headers_come_without_their_libraries_and_only_once() {
  start 0
  start 0
  count calls "--no-deps cuda-version=13.0" 1
  echo "  - libcufft-dev" >>"$clone/environment-headers.yml"
  start 0
  count calls --no-deps 2
  count calls create 1
}

test_a_new_package_makes_a_new_one_and_a_comment_does_not() {
  start 0
  echo "  # a comment" >>"$clone/environment.yml"
  start 0
  count calls create 1
  echo "  - libcublas" >>"$clone/environment.yml"
  start 0
  count calls create 2
}

test_xdg_cache_home_holds_it() {
  start 0 XDG_CACHE_HOME="$sandbox/elsewhere"
  has calls "--prefix $sandbox/elsewhere/warpbook/"
  [[ ! -e $home/.cache ]] || fail "HOME was written to"
}

test_it_resumes_after_a_network_failure() {
  disk_with 80000
  touch "$sandbox/offline"
  start 2
  has err network
  rm "$sandbox/offline"
  start 0
  has err resuming
}

test_it_resumes_after_being_killed() {
  touch "$sandbox/stall"
  # Job control gives the run a process group, which dies whole as when a terminal is closed.
  set -m
  sandboxed "$clone/scripts/start" >/dev/null 2>&1 &
  set +m
  eventually test -s "$sandbox/half-way"
  kill -KILL -- "-$!"
  wait "$!" || true
  rm "$sandbox/stall"
  start 0
  has err resuming
}

test_two_clones_at_once_install_once() {
  local first second
  new_clone "$sandbox/second"
  touch "$sandbox/stall"
  sandboxed "$clone/scripts/start" >/dev/null 2>&1 &
  first=$!
  eventually test -s "$sandbox/half-way"
  sandboxed "$sandbox/second/scripts/start" >/dev/null 2>"$sandbox/waiting" &
  second=$!
  eventually grep -qs "waiting for another" "$sandbox/waiting"
  rm "$sandbox/stall"
  wait "$first" || fail "the first start failed"
  wait "$second" || fail "the second start failed"
  count calls create 1
}

test_a_full_disk_is_named() {
  disk_with 12
  touch "$sandbox/offline"
  start 2
  has err "12 MB free"
  lacks err network
}

test_spaces_and_chinese_in_both_paths() {
  home="$sandbox/张 三"
  mv "$clone" "$sandbox/我的 clone"
  clone="$sandbox/我的 clone"
  start 0
  start 0
  silent
  cat "$home"/.cache/warpbook/environments/*/lib/gcc/*/*/specs >"$sandbox/out"
  has out "-rpath $sandbox/张\\ 三/.cache/"
}

test_punctuation_in_the_cache_path_is_refused() {
  start 2 XDG_CACHE_HOME="$sandbox/a:b"
  has err "Set XDG_CACHE_HOME"
  lacks calls create
}

test_other_platforms_are_refused() {
  stand_in uname "echo Darwin arm64"
  start 2
  has err "Darwin arm64"
  stand_in uname "echo Linux aarch64"
  start 2
  has err "x86-64 Linux only"
  stand_in uname "echo MINGW64_NT-10.0 x86_64"
  start 2
  has err "wsl --install"
  lacks calls create
}
