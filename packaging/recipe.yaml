# The conda package, for rattler-build. scripts/package builds it; see docs/instructors/install.md.
context:
  cuda: ${{ env.get("WARPBOOK_CUDA", default="13.0") }}
  jobs: ${{ env.get("WARPBOOK_JOBS", default="1") }}

package:
  name: warpbook
  version: ${{ env.get("WARPBOOK_VERSION") }}

source:
  path: ..

build:
  string: cuda${{ cuda | replace(".", "") }}_0
  script:
    - >-
      cmake -G Ninja -B build-package ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="${PREFIX}"
      -DCUDAToolkit_ROOT="${PREFIX}"
    - cmake --build build-package --target product --parallel ${{ jobs }}
    - cmake --install build-package --strip
  # The stand-ins for NVIDIA's libraries are found by file name, and not through the linker.
  dynamic_linking:
    missing_dso_allowlist: ["libwarpbook_*.so"]

requirements:
  build:
    - gxx_linux-64
    - sysroot_linux-64 2.28.*
    - cmake
    - ninja
    - harfbuzz
    - cuda-version ${{ cuda }}.*
    - cuda-nvcc
  host:
    - imgui 1.92.3.*
    - implot 0.17.*
    - glfw 3.5.*
    - wayland
    - glad 0.1.36.*
    - libgl-devel
    - libopengl
    - cmark-gfm
    - tomlplusplus
    - nlohmann_json
    - cli11
    - fmt
    - libiconv
    - libpng
    - libutf8proc
    - libarchive * lgpl*
    - libseccomp
    - bzip2
    - liblzma-devel
    - openssl
    - zstd
    - zlib
    - font-inter
    - font-ttf-source-code-pro
    - font-ttf-noto-cjk
    - cuda-version ${{ cuda }}.*
    - cuda-nvcc
    - cuda-cudart-dev
    - cuda-nvrtc-dev
    - cuda-driver-dev
    - eigen
    - xxhash
    - libcublas-dev
    - libcurand-dev
  ignore_run_exports:
    by_name: [libcublas, libcurand, xxhash]
  run:
    - imgui 1.92.3.*
    - implot 0.17.*
    - glfw 3.5.*
    - wayland
    - glad 0.1.36.*
    - ${{ pin_compatible("cmark-gfm") }}
    - libgl
    - libopengl
    - bubblewrap
    # Lessons are compiled on the computer that runs them.
    - cuda-version ${{ cuda }}.*
    - cuda-nvcc
    - cuda-cudart-dev
    - cuda-nvrtc-dev
    - cuda-driver-dev
    - cuda-nvdisasm
    - cuda-cccl
    - cuda-nvtx-dev

tests:
  - script:
      - warpbook --version
      - warpbook run runtime-basics --device sim
      - warpbook exercise scale-one-line --solution
  - package_contents:
      files:
        - share/applications/warpbook.desktop
        - share/icons/hicolor/scalable/apps/warpbook.svg
        - share/doc/warpbook/THIRD_PARTY.md
        - share/doc/warpbook/licences/libraries/nlohmann-json.txt
        - share/warpbook/fonts/noto-sans-cjk-licence.txt

about:
  summary: A desktop workbook for learning CUDA, on a GPU or on a simulator
  # These are the licences of what Warpbook bundles, not its own.
  license_file:
    - THIRD_PARTY.md
    - licences/
