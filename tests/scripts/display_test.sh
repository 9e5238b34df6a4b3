# shellcheck shell=bash
# shellcheck disable=SC2016 # The body of a stand-in expands when the stand-in runs.
# Installing the window tests' tools, against stand-ins for apt and sudo.
: "${sandbox:?run through run_case.sh}" "${clone:?}"

manager micromamba

# debian USER_ID: a system that has everything but Xvfb and xdotool.
debian() {
  stand_in id "echo $1"
  stand_in apt-get true
  stand_in dpkg-query '[[ $4 != xvfb && $4 != xdotool ]] && echo "install ok installed"'
}

# run_tests [NAME=VALUE...]: whatever apt does, the tests must run.
run_tests() {
  exits 0 "$@" "$clone/scripts/test"
  has out "2 passed"
}

test_root_installs_what_is_missing() {
  debian 0
  run_tests
  has calls " update"
  has calls "install --yes --no-install-recommends xvfb xdotool"
  lacks err "sudo apt-get"
}

test_weston_is_installed_too() {
  debian 0
  stand_in dpkg-query '[[ $4 != weston && $4 != xwayland ]] && echo "install ok installed"'
  run_tests
  has calls "--no-install-recommends weston xwayland"
}

test_sudo_without_a_password_is_used() {
  debian 1000
  stand_in sudo '[[ $1 == -n && $2 == true ]] || "${@:2}"'
  run_tests
  count calls "sudo -n env" 2
  count calls "--no-install-recommends xvfb xdotool" 2
}

test_a_user_without_the_right_is_told_how() {
  debian 1000
  run_tests
  has err "sudo apt-get install xvfb xdotool"
  stand_in sudo false
  run_tests
  has err "sudo apt-get install xvfb xdotool"
  lacks calls apt-get
}

test_a_failed_installation_is_reported() {
  debian 0
  stand_in apt-get "exit 100"
  run_tests WARPBOOK_REQUIRE_WINDOW_TESTS=1
  has err "window tests may fail"
}

test_nothing_missing_leaves_apt_alone() {
  debian 0
  stand_in dpkg-query 'echo "install ok installed"'
  run_tests
  lacks calls apt-get
}

test_servers_are_installed_only_on_request() {
  debian 0
  stand_in dpkg-query '[[ $4 != openssh-server ]] && echo "install ok installed"'
  run_tests
  lacks calls apt-get
  stand_in apt-get "exit 100"
  run_tests WARPBOOK_INSTALL_SERVERS=1
  has calls "--no-install-recommends openssh-server"
  has err "will be skipped"
}

test_start_never_uses_apt() {
  debian 0
  start 0
  lacks calls apt-get
}

test_a_system_without_apt_is_told_what_to_install() {
  run_tests
  has err "Xvfb, xdotool, Weston, Xwayland and Mesa"
}
