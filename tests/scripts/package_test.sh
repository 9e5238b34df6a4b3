# shellcheck shell=bash
# The channel that scripts/package leaves.
: "${sandbox:?run through run_case.sh}" "${clone:?}"

manager micromamba

test_everyone_can_read_the_channel() {
  local channel=$sandbox/channel closed
  # The real one keeps a package to its owner, whatever the umask.
  stand_in rattler-build "cd ${sandbox@Q} && mkdir -p channel/linux-64 && cd channel/linux-64
    touch repodata.json warpbook-1-cuda130_0.conda && chmod 600 warpbook-1-cuda130_0.conda"
  umask 077
  exits 0 "$clone/scripts/package" "$channel"
  has calls "--output-dir $channel"
  closed=$(find "$channel" ! -perm -o=r)
  [[ -z $closed ]] || fail "others cannot read $closed"
}
