# The tools of scripts/lint. They are apart from environment.yml because students need none.
name: warpbook-lint
channels: [conda-forge, nodefaults]
dependencies:
  - clang-format=22
  - clang-tools=22          # clang-tidy
  - clang-22                # clang's built-in headers, which clang-tools lacks
  - python                  # for run-clang-tidy
  - shellcheck=0.11
