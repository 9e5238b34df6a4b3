# shellcheck shell=bash
# Installs what the tests need of Debian's: an X server, xdotool, Weston and Mesa, and in CI sshd
# and Slurm.

# GLFW opens the X libraries by name while it runs, so no package depends on them for it.
readonly display_packages=(
  xvfb xdotool libgl1 libglx-mesa0 libgl1-mesa-dri
  libx11-6 libx11-xcb1 libxcursor1 libxi6 libxinerama1 libxrandr2
  weston xwayland xkb-data libegl-mesa0
)

readonly server_packages=(openssh-server openssh-client munge slurmctld slurmd slurm-client)

# apt_install PACKAGE...: fails rather than ask for a password.
apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  if [[ $(id -u) != 0 ]]; then
    sudo -n true 2>/dev/null || return 1
    apt=(sudo -n "${apt[@]}")
  fi
  say "installing for the tests: $*"
  # One dead source fails the update, though the lists that matter have arrived.
  "${apt[@]}" update || true
  "${apt[@]}" install --yes --no-install-recommends "$@"
} </dev/null >&2

not_installed() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || echo "$package"
  done
}

# Only on request, since Debian also enables these servers for the whole machine. Never fails.
install_servers() {
  local missing
  [[ ${WARPBOOK_INSTALL_SERVERS:-} == 1 ]] && command -v apt-get >/dev/null || return 0
  mapfile -t missing < <(not_installed "${server_packages[@]}")
  if ((${#missing[@]} > 0)) && ! apt_install "${missing[@]}"; then
    say "the tests of --via against sshd and Slurm will be skipped, for lack of: ${missing[*]}"
  fi
}

# Never fails: the window tests decide for themselves whether to skip or to fail.
install_display_tools() {
  local missing outcome="be skipped"
  [[ ${WARPBOOK_REQUIRE_WINDOW_TESTS:-} != 1 ]] || outcome=fail

  if ! command -v apt-get >/dev/null; then
    if ! hash Xvfb xdotool weston Xwayland 2>/dev/null; then
      say "the window tests will $outcome: they need Xvfb, xdotool, Weston, Xwayland and Mesa."
      say "install those with this system's package manager."
    fi
    return 0
  fi

  mapfile -t missing < <(not_installed "${display_packages[@]}")
  if ((${#missing[@]} > 0)) && ! apt_install "${missing[@]}"; then
    say "the window tests may $outcome, because packages are missing. To install them:"
    say "  sudo apt-get update && sudo apt-get install ${missing[*]}"
  fi
}
