#!/usr/bin/env bash
# Gradescope runs this once, as root. Warpbook is in this zip, so only its compilers are installed.
set -euo pipefail
here=/autograder/source

if ! command -v curl >/dev/null || ! command -v bzip2 >/dev/null; then
  apt-get update
  apt-get install --yes --no-install-recommends bzip2 ca-certificates curl
fi
# Not every way of unpacking a zip keeps the modes of its files.
chmod -R +x "$here/warpbook/bin" "$here/warpbook/lib"

export XDG_CACHE_HOME=/autograder/cache
# shellcheck source=scripts/lib/common.sh
source "$here/warpbook/share/warpbook/scripts/lib/common.sh"
version=$(<"$here/cuda-version")
packages=$(printf '%s\n' "cuda-version=$version" cuda-{nvcc,cudart-dev,nvrtc-dev,driver-dev,cccl} \
  bubblewrap libseccomp)
toolkit=$(CONDA_OVERRIDE_CUDA=$version environment toolkit "the compilers" 2000 "$packages")
ln -sfn "$toolkit" /autograder/toolkit
