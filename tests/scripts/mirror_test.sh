# shellcheck shell=bash
# shellcheck disable=SC2016 # The body of a stand-in expands when the stand-in runs.
# Packages from a mirror of conda-forge, which is a folder here.
: "${sandbox:?run through run_case.sh}" "${clone:?}" "${home:?}"

mirror=file://$sandbox/mirror/conda-forge

# lend TOOL...: puts the machine's own on the sandbox's PATH, or skips the test.
lend() {
  local tool path
  for tool in "$@"; do
    path=$(type -P "$tool") || {
      echo "skipped: this test needs $tool"
      exit 77
    }
    ln -s "$path" "$sandbox/bin/$tool"
  done
}

# A channel whose one package no other channel has.
make_mirror() {
  local folder=${mirror#file://} package=only-on-the-mirror-1-0.tar.bz2 sum
  local record='"name": "only-on-the-mirror", "version": "1", "build": "0", "build_number": 0,
    "depends": [], "subdir": "linux-64"'
  mkdir -p "$folder"/{linux-64,noarch} "$sandbox/package/info"
  echo "{$record}" >"$sandbox/package/info/index.json"
  echo mirrored >"$sandbox/package/info/files"
  touch "$sandbox/package/mirrored"
  tar -C "$sandbox/package" -cjf "$folder/linux-64/$package" info/index.json info/files mirrored
  sum=$(sha256sum <"$folder/linux-64/$package")
  printf '{"packages": {"%s": {%s, "sha256": "%s", "size": %d}}}\n' "$package" "$record" \
    "${sum%% *}" "$(stat -c %s "$folder/linux-64/$package")" >"$folder/linux-64/repodata.json"
  echo '{"packages": {}}' >"$folder/noarch/repodata.json"
}

# installs FILE SETTINGS [NAME=VALUE...]: for a new user with those settings in that file. Offline,
# a manager reads only folders.
installs() {
  rm -rf "$home"
  mkdir "$home"
  printf '%b\n' "$2" >"$home/$1"
  exits 0 CONDA_OFFLINE=true CONDA_SOLVER=classic MAMBA_OFFLINE=true \
    CONDA_PKGS_DIRS="$home/packages" "${@:3}" bash -euo pipefail -c \
    "source '$clone/scripts/lib/common.sh'; environment mirrored 'a test' 1 only-on-the-mirror"
  [[ -f $(<"$sandbox/out")/mirrored ]] || fail "nothing was installed with: $*"
}

# follows_every_setting MANAGER: the real one.
follows_every_setting() {
  lend "$1" bzip2
  make_mirror
  installs .condarc "channels:\n  - $mirror/\n  - defaults"
  installs .condarc "custom_channels:\n  conda-forge: ${mirror%/*}"
  installs .condarc "channel_alias: ${mirror%/*}"
  installs .condarc "" CONDA_CHANNEL_ALIAS="${mirror%/*}"
  installs .condarc "" CONDA_CHANNELS="bioconda,$mirror"
  installs .condarc "channels: [file:///nowhere/conda-forge]" WARPBOOK_CONDA_MIRROR="$mirror/"
  [[ $1 != conda ]] || return 0
  installs .mambarc "channels: [$mirror]"
  installs .mambarc "mirrored_channels:\n  conda-forge: [$mirror]"
}

test_the_real_micromamba_follows_every_setting() {
  follows_every_setting micromamba
}

test_the_real_mamba_follows_every_setting() {
  follows_every_setting mamba
}

test_the_real_conda_follows_every_setting() {
  follows_every_setting conda
}

test_only_conda_forge_is_taken_from_the_users_channels() {
  local name
  printf '%s\n' channels: '  - https://mirror.example/bioconda' '  - conda-forge' \
    '  - https://mirror.example/cloud/conda-forge/' >"$sandbox/channels"
  for name in conda mamba micromamba; do
    manager "$name"
    rm -rf "$home/.cache"
    start 0
  done
  count calls "--override-channels --channel https://mirror.example/cloud/conda-forge " 6
  lacks calls bioconda
}

test_a_mirror_that_is_no_address_is_refused() {
  manager micromamba
  start 2 WARPBOOK_CONDA_MIRROR=mirror.example
  has err "WARPBOOK_CONDA_MIRROR is not an address"
  lacks calls create
}

test_micromamba_itself_comes_from_the_mirror() {
  local version package sum from_mirror=(WARPBOOK_CONDA_MIRROR="$mirror" WARPBOOK_MICROMAMBA_URL=)
  lend tar bzip2
  version=$(sed -n 's/^readonly micromamba_version=//p' "$clone/scripts/lib/manager.sh")
  package=${mirror#file://}/linux-64/micromamba-$version.tar.bz2
  mkdir -p "${package%/*}"
  manager micromamba
  tar -C "$sandbox" -cjf "$package" --remove-files bin/micromamba
  stand_in curl 'url=${*: -1}; cp "${url#file://}" "${*: -2:1}"'
  start 2 "${from_mirror[@]}"
  has err checksum

  sum=$(sha256sum <"$package")
  sed -i "/^readonly micromamba_package_sha256=/s/=.*/=${sum%% *}/" "$clone/scripts/lib/manager.sh"
  start 0 "${from_mirror[@]}"
  has calls "--channel $mirror "
}
