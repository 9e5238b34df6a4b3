# shellcheck shell=bash
# What every script starts with: messages, the platform check, the folders and the set-up steps.

say() {
  printf 'warpbook: %s\n' "$*" >&2
}

# die CAUSE CURE. Status 2 is the program's own "could not run".
die() {
  say "$1"
  printf '  %s\n' "$2" >&2
  exit 2
}

# need COMMAND DEBIAN_PACKAGE
need() {
  command -v "$1" >/dev/null ||
    die "$1 is not installed." "Install it (Debian, Ubuntu: sudo apt-get install $2) and try again."
}

# die_if_disk_full FOLDER MEGABYTES: explains a failure, if lack of space can explain it.
die_if_disk_full() {
  local free
  free=$(df -Pm "$1" 2>/dev/null | awk 'NR == 2 { print $4 }') || return 0
  if [[ -n $free ]] && ((free < $2)); then
    die "the disk that holds $1 has $free MB free, and this step needs about $2 MB." \
      "Free some space and try again. XDG_CACHE_HOME moves the downloaded tools to another disk."
  fi
}

# hold_lock FILE ACTIVITY: held until the calling subshell and its children end, however they end.
hold_lock() {
  need flock util-linux
  exec 9>>"$1"
  if ! flock --nonblock 9; then
    say "waiting for another Warpbook that is $2"
    flock 9
  fi
}

# This comes before anything that the old bash of macOS would stumble over.
case $(uname -sm) in
  "Linux x86_64") ;;
  MINGW* | MSYS* | CYGWIN*)
    die "this is a Windows shell, and Warpbook runs on Windows through WSL2." \
      "Run 'wsl --install' in PowerShell, then clone and start it there. See docs/students/setup.md."
    ;;
  *)
    die "this machine is $(uname -sm), and Warpbook is built for x86-64 Linux only." \
      "Use an x86-64 machine with Linux, or with Windows and WSL2. It needs no NVIDIA card."
    ;;
esac

shopt -s inherit_errexit

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
build_dir=$root/build

# The XDG specification says to ignore a relative path.
if [[ ${XDG_CACHE_HOME:-} == /* ]]; then
  cache=$XDG_CACHE_HOME/warpbook
elif [[ ${HOME:-} == /* ]]; then
  cache=$HOME/.cache/warpbook
else
  die "neither XDG_CACHE_HOME nor HOME names a folder." "Set one of them to an absolute path."
fi
if ! mkdir -p "$cache" || [[ ! -w $cache ]]; then
  die "cannot write to $cache." "Set XDG_CACHE_HOME to a folder of your own with 4 GB free."
fi
cache=$(readlink -f "$cache")
environments=$cache/environments

# shellcheck source=scripts/lib/toolkit.sh
source "$root/scripts/lib/toolkit.sh"
# shellcheck source=scripts/lib/jobs.sh
source "$root/scripts/lib/jobs.sh"
# shellcheck source=scripts/lib/mirror.sh
source "$root/scripts/lib/mirror.sh"
# shellcheck source=scripts/lib/manager.sh
source "$root/scripts/lib/manager.sh"
# shellcheck source=scripts/lib/environment.sh
source "$root/scripts/lib/environment.sh"
# shellcheck source=scripts/lib/build.sh
source "$root/scripts/lib/build.sh"
