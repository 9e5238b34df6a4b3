# shellcheck shell=bash
# Where conda-forge's packages come from: a mirror, if the user has named one.

# Prints the address in WARPBOOK_CONDA_MIRROR, if there is one, without its last slash.
named_mirror() {
  case ${WARPBOOK_CONDA_MIRROR:-} in
    "") ;;
    http://?* | https://?* | file:///?*) printf '%s\n' "${WARPBOOK_CONDA_MIRROR%/}" ;;
    *)
      die "WARPBOOK_CONDA_MIRROR is not an address." \
        "Set it to the folder that holds linux-64 and noarch, such as https://mirror.example.edu/conda-forge"
      ;;
  esac
}

# listed_mirror MANAGER: the first address of a conda-forge among the user's own channels. The
# manager reads its files and variables itself, and hides a password behind asterisks.
listed_mirror() {
  local show=(list)
  [[ ${1##*/} != conda ]] || show=(--show)
  # mamba 1 takes conda's options.
  { "$1" config "${show[@]}" channels || "$1" config --show channels; } 2>/dev/null |
    awk '!found && $1 == "-" && $2 ~ /^[a-z0-9]+:\/\/[^*<]*\/conda-forge\/?$/ {
           sub(/\/$/, "", $2)
           found = $2
         }
         END { if (found) print found }' || true
}

# conda_forge_channel MANAGER. Given the bare name, a manager applies the user's channel_alias,
# custom_channels and mirrored_channels. But --override-channels would drop an address in `channels`.
conda_forge_channel() {
  local channel
  channel=$(named_mirror)
  [[ -n $channel ]] || channel=$(listed_mirror "$1")
  printf '%s\n' "${channel:-conda-forge}"
}
