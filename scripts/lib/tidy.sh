# shellcheck shell=bash
# Runs clang-tidy against the compiler's own headers: on what CMake builds, and on the lessons,
# exercises and kernels, which it does not. The functions share `tools` and `prefix`, the two
# environments, and `work`, a folder for this run.
: "${build_dir:?source common.sh first}" "${root:?}"

# clang_flags KIND. The kinds of source are named for their precompiled headers:
#   standard, test, none   CMake builds it, and the rest of its flags are CMake's
#   host, lesson, kernel   a lesson's C++, its CUDA, and CUDA that needs no standard library
clang_flags() {
  local cuda=$prefix/targets/x86_64-linux
  # Warnings are g++'s business: clang has other ones, which -Werror would turn into findings.
  # Conda's default configuration for clang names the same sysroot, but breaks at a space.
  printf '%s\n' --no-default-config --target=x86_64-conda-linux-gnu "--gcc-toolchain=$prefix" \
    "--sysroot=$prefix/x86_64-conda-linux-gnu/sysroot" -w
  case $1 in
    host | lesson | kernel)
      printf '%s\n' -std=c++20 "-I$root" "-I$root/app" -isystem "$cuda/include" \
        -isystem "$cuda/include/cccl"
      ;;&
    lesson | kernel)
      # The host pass parses and checks the kernels' bodies too.
      printf '%s\n' -x cuda --cuda-host-only "--cuda-path=$cuda" -nocudalib \
        --no-cuda-version-check -idirafter "$work/include"
      ;;
  esac
}

# precompile KIND: clang cannot read g++'s precompiled headers, so it gets its own.
precompile() {
  local flags header=$root/cmake/$1_headers.hpp clang=("$tools"/bin/clang-[0-9][0-9])
  mapfile -t flags < <(clang_flags "$1")
  case $1 in
    none) return 0 ;;
    standard | test) flags+=(-std=c++20 -isystem "$prefix/include" -x c++-header) ;;
    host) flags+=(-x c++-header) header=$root/cmake/lesson_headers.hpp ;;
    kernel) header=$work/include/curand_mtgp32_kernel.h ;;&
    *) flags+=(-S -Xclang -emit-pch) ;;
  esac
  "${clang[0]}" "${flags[@]}" -fpch-instantiate-templates "$header" -o "$work/$1.pch"
}

# run_tidy KIND FILE [OPTION...]
run_tidy() {
  local kind=$1 file=$2 flags options=("${@:3}")
  mapfile -t flags < <(clang_flags "$kind")
  # Not validated, since the targets differ in options that do not change how it is read.
  [[ $kind == none ]] || flags+=(-include-pch "$work/$kind.pch" -Xclang -fno-validate-pch)
  case $file in
    # An answer counts its threads in an int, as every CUDA text does.
    */exercises/*/solution.cu)
      options+=('--checks=-bugprone-narrowing-conversions,-bugprone-implicit-widening-*')
      ;;
    # Starters and wrong answers err on purpose, and a NOLINT would give the mistake away.
    */exercises/*.cu) options+=('--checks=-bugprone-*,-performance-*,-misc-redundant-expression') ;;
  esac
  case $kind in
    standard | test | none) options+=(-p "$work" "${flags[@]/#/--extra-arg=}") ;;
    *) options+=(-- "-I$root/${file%%lessons/*}" "${flags[@]}") ;;
  esac
  "$tools/bin/clang-tidy" --quiet "$file" "${options[@]}" 2>&1
}

# join_sources FILE...: as text, since some checks pass over a file that is only included.
join_sources() {
  local index
  if [[ $1 == lessons/* ]]; then
    # The files of exercises use the same names, so each gets a namespace.
    sed -n '/^#include/p' "$1"
    for ((index = 1; index <= $#; index++)); do
      printf 'namespace part%d {\n%s\n}\n' "$index" "$(sed '/^#include/d' "${!index}")"
    done
  else
    # In the reverse of the build's order, to find out a file that leans on a neighbour's #include.
    for ((index = $#; index > 0; index--)); do cat "${!index}"; done
  fi
}

# passes_as_one KIND FILE...: the joined text stands in for the first file, whose flags all share.
passes_as_one() {
  local joined=$work/batch$BASHPID files=("${@:2}") folders
  # Each file still finds the headers that lie beside it.
  folders=("${files[@]%/*}")
  join_sources "${@:2}" >"$joined.cpp" || return
  printf '{"version": 0, "use-external-names": false, "roots": [
    {"type": "file", "name": "%s", "external-contents": "%s"}]}\n' "$root/$2" "$joined.cpp" \
    >"$joined.yaml"
  run_tidy "$1" "$2" "--vfsoverlay=$joined.yaml" "${folders[@]/#/--extra-arg=-iquote$root/}" \
    >"$joined.txt"
}

# tidy_batch KIND FILE...: a finding is reported only if a file has it alone.
tidy_batch() {
  local file output status=0
  if (($# > 2)) && passes_as_one "$@"; then return 0; fi
  for file in "${@:2}"; do
    # Printed whole, so that the findings of two files do not interleave.
    if ! output=$(run_tidy "$1" "$file"); then
      printf '%s\n' "${output:-clang-tidy failed on $file}"
      status=1
    fi
  done
  if (($# > 2 && status == 0)); then
    say "these pass one by one but not joined, which is slower: ${*:2}"
    # Text that does not compile draws false findings, so the compiler's error comes first.
    grep -m 1 'clang-diagnostic-error' "$work/batch$BASHPID.txt" ||
      grep -m 1 'error:' "$work/batch$BASHPID.txt"
  fi
  return "$status"
}

# plan_batches FILE...: prints a line for each run of clang-tidy: a kind and files, with tabs.
plan_batches() {
  local file kind flags numbers number members
  local -A built=() groups=() exercises=()
  while IFS=$'\t' read -r file kind flags; do
    built[${file#"$root"/}]="$kind $flags"
  done < <(awk -v "database=$work/compile_commands.json" -f "$root/scripts/lib/commands.awk" \
    "$build_dir/compile_commands.json")
  ((${#built[@]} > 0)) || die "$build_dir/compile_commands.json lists no source." \
    "Delete $build_dir and try again."

  for file in "$@"; do
    if [[ -v built[$file] ]]; then
      groups[${built[$file]}]+=$file$'\n'
      continue
    fi
    case $file in
      tests/course/saved/*) continue ;; # a student's half-typed files
      *lessons/*/exercises/*/solution.cu | *kernels/*.cu) kind=kernel ;;
      *lessons/*/exercises/*.cu)
        # clang-tidy can say nothing of an answer that is meant not to compile.
        if grep -qs compile-error "${file%/*}/exercise.toml"; then continue; fi
        kind=kernel
        ;;
      *lessons/*.cu) kind=lesson ;;
      *lessons/*.cpp) kind=host ;;
      *) continue ;;
    esac
    if [[ $file == lessons/*/exercises/* ]] && ! grep -qE '^#(define|if)|extern "C"' "$file"; then
      # Alike in their checks, which are fewer for what is not a solution, and in their headers.
      flags="$kind $([[ $file != */solution.cu ]] || echo solution) $(sed -n '/^#include/p' "$file")"
      exercises[$flags]+=$'\t'$file
    else
      printf '%s\t%s\n' "$kind" "$file"
    fi
  done

  for flags in "${!exercises[@]}"; do
    printf '%s%s\n' "${flags%% *}" "${exercises[$flags]}"
  done

  for flags in "${!groups[@]}"; do
    mapfile -t members <<<"${groups[$flags]%$'\n'}"
    awk -f "$root/cmake/batches.awk" -v most=32 -v "root=$root" "${members[@]/#/$root/}" |
      while read -ra numbers; do
        printf '%s' "${flags% *}"
        for number in "${numbers[@]}"; do printf '\t%s' "${members[number - 1]}"; done
        echo
      done
  done
}

# tidy TOOLS PREFIX FILE...: a header is checked through the sources that include it.
tidy() (
  export root tools=$1 prefix=$2 work
  export -f say clang_flags precompile run_tidy join_sources passes_as_one tidy_batch
  work=$(mktemp -d "$build_dir/lint-XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  # clang includes this cuRAND header in every CUDA file, and the environment has no cuRAND.
  mkdir "$work/include"
  : >"$work/include/curand_mtgp32_kernel.h"

  plan_batches "${@:3}" >"$work/plan" || exit
  say "clang-tidy: $(awk -F '\t' '{ files += NF - 1 } END { print files + 0 }' "$work/plan") files"
  # shellcheck disable=SC2016
  cut -f 1 "$work/plan" | sort -u |
    xargs -r -n 1 -P "$(compile_jobs)" bash -c 'precompile "$1"' precompile || exit
  # The largest first, so that no core is left to finish one alone.
  # shellcheck disable=SC2016
  awk -F '\t' '{ print NF "\t" $0 }' "$work/plan" | sort -rn | cut -f 2- |
    xargs -r -d '\n' -n 1 -P "$(compile_jobs)" \
      bash -c 'IFS=$(printf "\t") read -ra batch <<<"$1"; tidy_batch "${batch[@]}"' tidy
)
