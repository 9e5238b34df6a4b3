# shellcheck shell=bash
# Which sources cmake/batches.awk lets the compiler and clang-tidy read as one.
: "${sandbox:?run through run_case.sh}" "${repository:?}"

mkdir "$sandbox/app"
cd "$sandbox/app" || exit

# private FILE DECLARATION
private() {
  printf '%s\n' 'namespace {' "$2" '}  // namespace' >"$1"
}

# planned BATCHES SOURCE...: BATCHES has a | after each.
planned() {
  local plan
  plan=$(awk -f "$repository/cmake/batches.awk" -v most=3 -v "root=$sandbox" "${@:2}" | tr '\n' '|')
  [[ $plan == "$1" ]] || fail "planned $plan, not $1, for: $(cat "${@:2}")"
}

test_strangers_share_a_batch_until_it_is_full() {
  for name in a b c d; do private $name.cpp "int ${name}Count = 0;"; done
  planned '1 2 3|4|' a.cpp b.cpp c.cpp d.cpp
}

test_a_private_name_is_kept_from_a_source_that_mentions_it() {
  echo 'int use() { return limit(2); }' >b.cpp
  for declaration in 'int limit(long value) {' 'constexpr int limit = 3;' 'struct limit {' \
    'class limit final : public Base {' 'using limit = std::map<int, int>;' 'std::mutex limit;' \
    '[[nodiscard]] std::function<void(int)> limit() {' 'const char limit[] = "a";' \
    'enum class limit : char { A };' 'std::atomic<int> limit{0};'; do
    private a.cpp "$declaration"
    planned '1|2|' a.cpp b.cpp
    planned '1|2|' b.cpp a.cpp
  done
  echo 'static int limit(long value) {' >a.cpp
  planned '1|2|' a.cpp b.cpp
}

test_it_is_kept_from_the_headers_of_that_source_too() {
  private a.cpp 'struct Outcome {};'
  echo '#include "outer.hpp"' >b.cpp
  echo '#include "inner.hpp"' >outer.hpp
  echo 'Outcome run();' >inner.hpp
  planned '1|2|' a.cpp b.cpp
}

test_two_programs_stay_apart() {
  echo 'int main() {' >a.cpp
  echo 'int main(int count, char** words) {' >b.cpp
  echo 'int plain;' >c.cpp
  planned '1 3|2|' a.cpp b.cpp c.cpp
}

test_comments_literals_and_members_mention_nothing() {
  private a.cpp 'int limit(long value) {'
  printf '%s\n' '// limit(1)' 'int use(int limit) { return box.limit(2) + say("\"limit(3)"); }' \
    'const char* text = R"(' '#define limit(4)' ')";' >b.cpp
  planned '1 2|' a.cpp b.cpp
}

test_what_would_outlast_its_file_keeps_it_apart() {
  echo 'int plain;' >a.cpp
  for line in '#define LIMIT 3' 'using namespace course;' 'using ::testing::HasSubstr;'; do
    echo "$line" >b.cpp
    planned '1|2|' a.cpp b.cpp
  done
  echo 'auto matcher = HasSubstr("a");' >>b.cpp
  planned '1 2|' a.cpp b.cpp
}
