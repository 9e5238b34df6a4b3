# shellcheck shell=bash
# Configures and builds $build_dir from a preset of CMakePresets.json, with an environment's tools.
# The environment is not activated: its activation scripts cost time at every start, and their flags
# break at a space in the path.
: "${build_dir:?source common.sh instead}" "${root:?}" "${cache:?}"

# Settings meant for another toolchain would mix its headers and libraries with the environment's.
enter_build() {
  unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH \
    LIBRARY_PATH GCC_EXEC_PREFIX COMPILER_PATH CONDA_PREFIX CMAKE_PREFIX_PATH CMAKE_TOOLCHAIN_FILE \
    CUDA_HOME CUDA_PATH CUDACXX CUDAToolkit_ROOT NVCC_APPEND_FLAGS
  export PATH=$1/bin:$PATH
  export CCACHE_DIR=$cache/ccache CCACHE_MAXSIZE=1G
  # CMake asks nvcc where its headers are, and nvcc answers only if it finds a host compiler.
  export NVCC_PREPEND_FLAGS=-ccbin=x86_64-conda-linux-gnu-c++
  mkdir -p "$build_dir" ||
    die "cannot create $build_dir." "Clone Warpbook into a folder that you may write to."
  [[ -w $build_dir ]] ||
    die "cannot write to $build_dir; perhaps it was made under sudo." "Delete it and try again."
  hold_lock "$build_dir/.lock" "building this clone"
}

run_cmake() {
  local log=$build_dir/configure.log
  if ! cmake -S "$root" -B "$build_dir" "$@" >"$log" 2>&1; then
    cat "$log" >&2
    die_if_disk_full "$build_dir" 500
    die "CMake could not configure the build; its message is above." \
      "If you changed nothing, delete $build_dir and try again."
  fi
}

# Every script configures alike, so that going from one to another recompiles nothing.
configure_if_needed() {
  local prefix=$1 stamp=$build_dir/.configured wanted
  local tools=$prefix/bin/x86_64-conda-linux-gnu cuda=$prefix/targets/x86_64-linux
  # The part of conda's own flags that decides what is found and what is loaded.
  local compile="-pipe -ffunction-sections -isystem \"$prefix/include\" -isystem \"$cuda/include\""
  local link="-Wl,--as-needed,--gc-sections,--disable-new-dtags,--allow-shlib-undefined"
  link+=" \"-Wl,-rpath-link,$prefix/lib\" \"-L$prefix/lib\""
  local options=(
    --preset "${preset:-default}" "-DWARPBOOK_TESTS=${with_tests:-ON}"
    "-DCMAKE_MAKE_PROGRAM=$prefix/bin/ninja" "-DCMAKE_PREFIX_PATH=$prefix"
    "-DCUDAToolkit_ROOT=$prefix"
    "-DCMAKE_C_COMPILER=$tools-cc" "-DCMAKE_C_FLAGS=$compile"
    "-DCMAKE_CXX_COMPILER=$tools-c++" "-DCMAKE_CXX_FLAGS=$compile -fvisibility-inlines-hidden"
    "-DCMAKE_EXE_LINKER_FLAGS=$link" "-DCMAKE_SHARED_LINKER_FLAGS=$link"
    "-DCMAKE_MODULE_LINKER_FLAGS=$link"
    # ld leaves spaces unescaped in its list of inputs, which would relink at every start.
    -DCMAKE_LINK_DEPENDS_USE_LINKER=OFF
  )

  # These stay as they were last set, in CMake's cache.
  local name chosen=()
  for name in CMAKE_UNITY_BUILD WARPBOOK_GUI WARPBOOK_WERROR; do
    case ${!name:-} in
      "") ;;
      ON | OFF) chosen+=("-D$name:BOOL=${!name}") ;;
      *) die "$name is '${!name}'." "Set it to ON or OFF, or unset it." ;;
    esac
  done

  wanted=$(printf '%s\n' "$root" "${options[@]}")
  if [[ -f $stamp && $(<"$stamp") != "$wanted" ]]; then
    # A library of the other CUDA version has another name, so a rebuild would leave it behind.
    say "the clone has moved or its environment has changed: building afresh"
    find "$build_dir/" -mindepth 1 -maxdepth 1 ! -name .lock -exec rm -rf {} +
  fi
  if [[ ! -f $stamp || ! -f $build_dir/CMakeCache.txt || ! -f $build_dir/build.ninja ]]; then
    say "configuring $build_dir"
    run_cmake --fresh "${options[@]}" "${chosen[@]}"
    printf '%s\n' "$wanted" >"$stamp"
  fi
  for name in "${chosen[@]}"; do
    grep -qxF -- "${name#-D}" "$build_dir/CMakeCache.txt" || run_cmake "$name"
  done
}

# configure PREFIX: brings compile_commands.json up to date, and compiles nothing.
configure() (
  enter_build "$1"
  configure_if_needed "$1"
  # CMake runs only if something has changed: it makes links anew that running tests may be using.
  cmake --build "$build_dir" --target build.ninja >/dev/null 2>&1 || run_cmake
)

# Drops what Ninja prints when it has nothing to do.
only_progress() {
  grep --text --line-buffered -Ev '^ninja: no work to do|Re-checking globbed directories' || true
}

# build PREFIX TARGET
build() (
  enter_build "$1"
  configure_if_needed "$1"
  local jobs
  jobs=$(compile_jobs)
  if ! cmake --build "$build_dir" --target "$2" --parallel "$jobs" 2>&1 | only_progress >&2; then
    die_if_disk_full "$build_dir" 500
    die "the build failed; the compiler's message is above." \
      "If it says 'Killed', memory ran out: close other programs, or set CMAKE_BUILD_PARALLEL_LEVEL=1."
  fi
)
