#!/usr/bin/env bash
# run_case.sh SUITE FUNCTION CMAKE NINJA: runs one test of the set-up scripts in a sandbox.
# The scripts see only the sandbox's HOME and PATH. That PATH holds basic tools and stand-ins, so
# no test can reach the machine's package managers, its driver or the network.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
repository=$(readlink -f "$here/../..")
cmake=$3
ninja=$4
if [[ ${ninja##*/} != ninja* ]] && ! ninja=$(command -v ninja); then
  echo "skipped: these tests need Ninja"
  exit 77
fi

sandbox=$(readlink -f "$(mktemp -d)")
trap 'rm -rf "$sandbox"' EXIT
home=$sandbox/home
clone=$sandbox/clone
mkdir "$sandbox/bin" "$home"
touch "$sandbox/calls" "$sandbox/out" "$sandbox/err"
for tool in awk bash cat chmod cp df dirname env find flock grep head id ln mkdir mktemp mv nproc \
  readlink realpath rm sed sha256sum sleep sort stat tail tee timeout touch uname xargs; do
  ln -s "$(type -P "$tool")" "$sandbox/bin/$tool"
done

fail() {
  printf 'FAILED: %s\n' "$*"
  tail -n 40 "$sandbox/out" "$sandbox/err" "$sandbox/calls"
  exit 1
}

# new_clone FOLDER: the real scripts around a project that builds in an instant.
new_clone() {
  cp -r "$here/stand-ins/project" "$1"
  cp -r "$repository"/{scripts,environment.yml,environment-headers.yml,CMakePresets.json} "$1"
}

# stand_in NAME BODY: a command that records its call, then runs BODY.
stand_in() {
  rm -f "$sandbox/bin/$1"
  printf '#!/usr/bin/env bash\necho "%s $*" >>%q\n%s\n' "$1" "$sandbox/calls" "$2" \
    >"$sandbox/bin/$1"
  chmod +x "$sandbox/bin/$1"
}

# manager NAME: puts the stand-in package manager on PATH under that name.
manager() {
  cp "$here/stand-ins/manager" "$sandbox/bin/$1"
}

# sandboxed [NAME=VALUE...] COMMAND...
sandboxed() {
  env -i HOME="$home" PATH="$sandbox/bin" SANDBOX="$sandbox" REAL_CMAKE="$cmake" \
    REAL_NINJA="$ninja" WARPBOOK_WSL_LIB="$sandbox/wsl" \
    WARPBOOK_MICROMAMBA_URL="file://$sandbox/release/micromamba-linux-64" "$@"
}

# exits STATUS [NAME=VALUE...] COMMAND...: leaves the output in the sandbox's `out` and `err`.
exits() {
  local status=0
  sandboxed "${@:2}" >"$sandbox/out" 2>"$sandbox/err" || status=$?
  ((status == $1)) || fail "exit status $status, not $1, from: ${*:2}"
}

# start STATUS [NAME=VALUE...]
start() {
  exits "$@" "$clone/scripts/start"
}

# has, lacks: FILE TEXT. count: FILE TEXT LINES. FILE is `out`, `err` or `calls`.
has() {
  grep -qF -- "$2" "$sandbox/$1" || fail "$1 lacks '$2'"
}

lacks() {
  count "$1" "$2" 0
}

count() {
  local found
  found=$(grep -cF -- "$2" "$sandbox/$1" || true)
  ((found == $3)) || fail "$1 has '$2' $found times, not $3"
}

silent() {
  [[ ! -s $sandbox/err ]] || fail "expected nothing on stderr"
}

# eventually COMMAND...
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "waited in vain for: $*"
    sleep 0.05
  done
}

new_clone "$clone"
# shellcheck source=/dev/null
source "$1"
"$2"
