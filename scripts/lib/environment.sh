# shellcheck shell=bash
# Creates the conda-forge environments, once for every clone that asks for the same packages.
: "${environments:?source common.sh instead}" "${cache:?}" "${root:?}"

# Prints the dependencies of an environment file, one a line. The managers are not given the file
# itself, because conda would add the user's own channels to it.
packages_in() {
  awk '{ sub(/[ \t]*(#.*)?\r?$/, "") }
       /^[a-z]/ { inside = /^dependencies:/ }
       inside && sub(/^ *- +/, "")' "$1"
}

# The path ends up in RPATHs, CMake lists, linker options and nvcc's shell commands, each of which
# gives some punctuation a meaning.
check_environments_path() {
  local LC_ALL=C
  if [[ ${environments//[\/._+@-]/} == *[[:punct:][:cntrl:]]* ]]; then
    die "the compilers cannot be installed under $environments, because of the punctuation in its name." \
      "Set XDG_CACHE_HOME, or the prefix, to a folder named with letters (of any script), digits, spaces and ._+@-"
  fi
}

# Conda writes the prefix into g++'s specs unescaped, so with a space in it nothing would link.
escape_compiler_specs() {
  local prefix=$1 specs text
  [[ $prefix == *" "* ]] || return 0
  for specs in "$prefix"/lib/gcc/*/*/specs; do
    [[ -f $specs ]] || continue
    text=$(<"$specs")
    # A new file, in case this one is a hard link into the package cache.
    rm "$specs"
    printf '%s\n\n' "${text//"$prefix"/"${prefix// /\\ }"}" >"$specs"
  done
}

# die_of_manager MANAGER MEGABYTES
die_of_manager() {
  die_if_disk_full "$environments" "$2"
  die "${1##*/} could not install the packages; its own message is above." \
    "If it could not connect, check the network: docs/students/setup.md has proxies and mirrors. Run this again to resume."
}

# create_environment PREFIX PURPOSE MEGABYTES PACKAGE...
create_environment() (
  local prefix=$1 purpose=$2 megabytes=$3 manager channel
  check_environments_path
  mkdir -p "$cache/environments" "$environments"
  # One lock for all environments, since they share the manager and its package cache.
  hold_lock "$cache/environments/lock" "installing packages"
  [[ ! -f $prefix/.complete ]] || return 0

  manager=$(find_manager)
  channel=$(conda_forge_channel "$manager")
  if [[ -e $prefix ]]; then
    say "resuming an unfinished installation; packages already downloaded are kept"
    rm -rf "$prefix"
  fi
  say "installing $purpose"
  say "this happens once, and takes about $megabytes MB for $prefix"
  run_manager "$manager" create "$channel" "$prefix" "${@:4}" || die_of_manager "$manager" "$megabytes"
  escape_compiler_specs "$prefix"
  touch "$prefix/.complete"
)

# environment NAME PURPOSE MEGABYTES PACKAGE_LINES: prints the prefix, creating it if need be.
environment() {
  local key prefix packages
  key=$(sha256sum <<<"$4")
  prefix=$environments/$1-${key:0:12}
  if [[ ! -f $prefix/.complete ]]; then
    mapfile -t packages <<<"$4"
    create_environment "$prefix" "$2" "$3" "${packages[@]}" </dev/null >&2
  fi
  printf '%s\n' "$prefix"
}

# add_headers PREFIX CUDA_VERSION: installs the packages of environment-headers.yml, if need be.
add_headers() (
  local prefix=$1 wanted packages manager channel
  wanted=$(packages_in "$root/environment-headers.yml")
  [[ ! -f $prefix/.headers || $(<"$prefix/.headers") != "$wanted" ]] || return 0
  hold_lock "$cache/environments/lock" "installing packages"
  manager=$(find_manager)
  channel=$(conda_forge_channel "$manager")
  mapfile -t packages <<<"$wanted"
  say "installing the headers of cuBLAS, cuRAND and a few other libraries"
  run_manager "$manager" install "$channel" "$prefix" --no-deps "cuda-version=$2" "${packages[@]}" ||
    die_of_manager "$manager" 20
  printf '%s\n' "$wanted" >"$prefix/.headers"
)

product_environment() {
  local choice version packages prefix
  choice=$(choose_toolkit)
  version=${choice%% *}
  packages=$(packages_in "$root/environment.yml" | sed "s/^cuda-version=.*/cuda-version=$version/")
  # Conda refuses a toolkit that the driver cannot run, but the simulator needs no driver.
  local -x CONDA_OVERRIDE_CUDA=$version
  prefix=$(environment "cuda-$version" \
    "the compilers and libraries, with CUDA $version (${choice#* })" 3500 "$packages")
  add_headers "$prefix" "$version" </dev/null >&2
  printf '%s\n' "$prefix"
}

lint_environment() {
  local packages
  packages=$(packages_in "$root/environment-lint.yml")
  environment lint "clang-format, clang-tidy and shellcheck" 1000 "$packages"
}
