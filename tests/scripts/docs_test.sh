# shellcheck shell=bash
# The links between the Markdown pages, and the pages that code and scripts name.
: "${sandbox:?run through run_case.sh}" "${repository:?}"

# tests/course/saved holds files of released versions, which name the pages of their time.
project_files() {
  find . \( -path './.git' -o -path './.carry' -o -path './build*' -o -path ./tests/course/saved \) \
    -prune -o -type f "$@"
}

outside_code_blocks() {
  awk '/^ *```/ { inside = !inside; next } !inside' "$1"
}

# The anchors that GitHub gives a page's headings.
anchors() {
  outside_code_blocks "$1" | sed -En '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'
}

# A link with a scheme, such as `https:` or a lesson's `try:`, is not relative.
relative_links() {
  # shellcheck disable=SC2016 # The backticks are Markdown's.
  outside_code_blocks "$1" | sed -E 's/`[^`]*`//g' | grep -oE '\]\([^):]+\)' |
    sed -E 's/^..(.*).$/\1/'
}

# Both print one line for each mistake below the working folder.
broken_links() {
  local page link target
  while read -r page; do
    while read -r link; do
      target=${page%/*}/${link%%#*}
      [[ $link != '#'* ]] || target=$page
      if [[ ! -e $target ]]; then
        echo "$page: no file for $link"
      elif [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$target"); then
        echo "$page: no heading for $link"
      fi
    done < <(relative_links "$page")
  done < <(project_files -name '*.md' -exec grep -lE '\]\([^):]+\)' {} +)
}

missing_pages() {
  local file page
  while IFS=: read -r file page; do
    [[ -f $page ]] || echo "$file: no page $page"
  done < <(project_files -exec grep -IHoE '\bdocs/[[:alnum:]/_-]+\.md' {} +)
}

test_every_link_leads_to_a_file_and_a_heading() {
  (cd "$repository" && broken_links) >"$sandbox/err"
  silent
}

test_every_page_that_the_project_names_exists() {
  (cd "$repository" && missing_pages) >"$sandbox/err"
  silent
}

test_broken_links_and_missing_pages_are_found() {
  # The folder's name is in a variable, or the test above would find these pages missing.
  local folder=docs
  mkdir -p "$sandbox/project/$folder" && cd "$sandbox/project" || exit
  printf '%s\n' "# What's new" '[1](#whats-new) [2](#old) [3](gone.md) [4](https://example.org)' \
    '```' '# Old' '[5](sample.md)' '```' >"$folder/a.md"
  echo "// See $folder/a.md and $folder/b.md." >code.cpp
  { broken_links && missing_pages; } >"$sandbox/out"
  has out "no heading for #old"
  has out "no file for gone.md"
  has out "code.cpp: no page $folder/b.md"
  count out ": no " 3
}
