# shellcheck shell=bash
# Runs clang-tidy through LLVM's run-clang-tidy, on the compile commands of the preset `lint`.
: "${build_dir:?source common.sh first}" "${root:?}" "${cache:?}"

# prepare_cuda CLANG_COMMAND...: writes the options with which clang reads a source as CUDA. They name
# a precompiled header, since CUDA's headers take four times as long to read as a kernel.
prepare_cuda() {
  local folder=$build_dir/cuda
  # The host pass parses and checks the kernels' bodies too.
  local options=(-x cuda --cuda-host-only "--cuda-path=$prefix/targets/x86_64-linux" -nocudalib
    --no-cuda-version-check)
  mkdir -p "$folder"
  : >"$folder/empty.h"
  "$@" -std=c++20 "${options[@]}" -S -Xclang -emit-pch "$folder/empty.h" \
    -o "$folder/cuda.pch" || return
  # Not validated, since the build's options differ in ways that do not change how it is read.
  printf '"%s"\n' "${options[@]}" -include-pch "$folder/cuda.pch" -Xclang -fno-validate-pch \
    >"$folder/options"
}

# units_of FILE...: prints each file, and the unity file in which CMake compiles it if there is one.
units_of() {
  printf '%s\n' "${@/#/$root/}"
  printf '#include "%s"\n' "${@/#/$root/}" | grep -rlxFf - --include='unity_*' "$build_dir" || true
}

# run_tidy CHECKS <FILES: CHECKS are added to those of .clang-tidy.
run_tidy() {
  local patterns
  mapfile -t patterns < <(sed 's/[][\\.*+?$^(){}|]/\\&/g; s/.*/^&$/')
  ((${#patterns[@]} > 0)) || return 0
  "$tools/bin/python" "$tools/bin/run-clang-tidy" -quiet -hide-progress -p "$build_dir" \
    -j "$(compile_jobs)" -clang-tidy-binary "$root/scripts/lib/cached-clang-tidy" "-checks=$1" \
    "${clang_options[@]/#/-extra-arg=}" "${patterns[@]}" | sed '/^$/d'
}

# tidy TOOLS PREFIX FILE...: a header is checked through the sources that include it.
tidy() (
  local tools=$1 prefix=$2 units status=0
  export CLANG_TIDY=$tools/bin/clang-tidy CLANG_TIDY_CACHE=$cache/clang-tidy
  # Warnings are g++'s business: clang has other ones, which -Werror would turn into findings.
  # Conda's default configuration for clang names the same sysroot, but breaks at a space.
  local clang_options=(--no-default-config --target=x86_64-conda-linux-gnu "--gcc-toolchain=$prefix"
    "--sysroot=$prefix/x86_64-conda-linux-gnu/sysroot" -w)
  local clang=("$tools"/bin/clang-[0-9][0-9])
  hold_lock "$build_dir/.lock" "linting this clone"
  prepare_cuda "${clang[0]}" "${clang_options[@]}" || exit
  mkdir -p "$CLANG_TIDY_CACHE"
  find "$CLANG_TIDY_CACHE" -type f -mtime +30 -delete

  units=$(units_of "${@:3}")
  local answer='/exercises/[^/]*/[^/]*\.cu$' solution='/solution\.cu$'
  run_tidy "" < <(grep -v "$answer" <<<"$units") || status=1
  # An answer counts its threads in an int, as every CUDA text does.
  run_tidy '-bugprone-narrowing-conversions,-bugprone-implicit-widening-*' \
    < <(grep "$answer" <<<"$units" | grep "$solution") || status=1
  # Starters and wrong answers err on purpose, and a NOLINT would give the mistake away.
  run_tidy '-bugprone-*,-performance-*,-misc-redundant-expression' \
    < <(grep "$answer" <<<"$units" | grep -v "$solution") || status=1
  exit "$status"
)
