# shellcheck shell=bash
# Finds a program that can install conda packages, and fetches micromamba when there is none.
: "${cache:?source common.sh instead}"

readonly micromamba_version=2.9.0-0
readonly micromamba_releases=https://github.com/mamba-org/micromamba-releases/releases/download
# Of conda-forge's package of that version, which a mirror has.
readonly micromamba_package_sha256=8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd

# download URL FILE
download() {
  if command -v curl >/dev/null; then
    curl --fail --location --progress-bar --retry 2 --connect-timeout 20 \
      --speed-limit 1 --speed-time 60 --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget --no-verbose --show-progress --progress=bar:force --tries=3 --timeout=20 \
      --output-document="$2" "$1"
  else
    die "fetching micromamba needs curl or wget, and neither is installed." \
      "Install one (Debian, Ubuntu: sudo apt-get install curl ca-certificates) and try again."
  fi >&2 && return 0

  rm -f "$2"
  die_if_disk_full "$cache" 50
  die "could not download $1." \
    "Check the network (a proxy goes in https_proxy, a mirror in WARPBOOK_CONDA_MIRROR), or put micromamba, mamba or conda on PATH."
}

# download_checked URL FILE SHA256
download_checked() {
  local actual
  download "$1" "$2"
  actual=$(sha256sum <"$2")
  if [[ ${actual%% *} != "$3" ]]; then
    rm "$2"
    die "the downloaded micromamba does not match its published checksum, and was deleted." \
      "Try again. If it recurs, something alters downloads, such as a Wi-Fi login page or a proxy."
  fi
}

# fetch_release FILE. The release is a bare executable, so nothing needs unpacking.
fetch_release() {
  local url=${WARPBOOK_MICROMAMBA_URL:-$micromamba_releases/$micromamba_version/micromamba-linux-64}
  local published
  say "no micromamba, mamba or conda on PATH: fetching $url"
  download "$url.sha256" "$1.sha256"
  published=$(awk '{ print $1; exit }' "$1.sha256")
  rm "$1.sha256"
  download_checked "$url" "$1" "$published"
}

# fetch_package MIRROR FILE. Whoever needs a mirror may not reach GitHub either.
fetch_package() {
  need bzip2 bzip2
  say "no micromamba, mamba or conda on PATH: fetching micromamba from your mirror"
  download_checked "$1/linux-64/micromamba-$micromamba_version.tar.bz2" "$2.tar.bz2" \
    "$micromamba_package_sha256"
  tar --extract --bzip2 --to-stdout bin/micromamba <"$2.tar.bz2" >"$2"
  rm "$2.tar.bz2"
}

# fetch_micromamba FILE
fetch_micromamba() {
  local mirror
  mirror=$(named_mirror)
  mkdir -p "$(dirname "$1")"
  if [[ -n $mirror && -z ${WARPBOOK_MICROMAMBA_URL:-} ]]; then
    fetch_package "$mirror" "$1.part"
  else
    fetch_release "$1.part"
  fi
  chmod +x "$1.part"
  mv "$1.part" "$1"
}

# Prints the program's path. The caller holds the environments' lock.
find_manager() {
  local name own=$cache/micromamba/$micromamba_version/micromamba
  for name in micromamba mamba conda; do
    type -P "$name" && return 0
  done
  [[ -x $own ]] || fetch_micromamba "$own"
  printf '%s\n' "$own"
}

# run_manager MANAGER create|install CHANNEL PREFIX ARGUMENT...: the options mean the same to all
# three managers.
run_manager() (
  # A fetched micromamba keeps its packages in the cache, so deleting one folder removes it all.
  if [[ $1 == "$cache"/* ]]; then
    export MAMBA_ROOT_PREFIX=$cache/micromamba/root
  fi
  # mamba reads conda's files, but not this variable of conda's.
  [[ -z ${CONDA_CHANNEL_ALIAS:-} ]] ||
    export MAMBA_CHANNEL_ALIAS=${MAMBA_CHANNEL_ALIAS:-$CONDA_CHANNEL_ALIAS}
  "$1" "$2" --yes --prefix "$4" --override-channels --channel "$3" "${@:5}"
)
