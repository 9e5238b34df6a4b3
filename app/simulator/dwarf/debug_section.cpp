#include "simulator/dwarf/debug_section.hpp"

#include <algorithm>
#include <charconv>

namespace warpbook::simulator::dwarf {
namespace {

// These sections have a line for each byte and make up most of a large file, so they get a scanner
// of their own, several times faster than Lexer.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : next_(text.begin()), end_(text.end()) {}

  bool accept(char punctuation) {
    skipSpace();
    if (next_ == end_ || *next_ != punctuation) return false;
    ++next_;
    return true;
  }

  // A directive, a name or a number. Empty if none is next.
  std::string_view word() {
    skipSpace();
    const char* const start = next_;
    while (next_ != end_ && continuesWord(*next_)) {
      ++next_;
    }
    return {start, next_};
  }

 private:
  static bool continuesWord(char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || letter == '.' ||
           (letter >= 'A' && letter <= 'Z') || letter == '_' || letter == '$' || letter == '%';
  }

  void skipSpace() {
    while (next_ != end_) {
      if (static_cast<unsigned char>(*next_) <= ' ') {
        ++next_;
      } else if (*next_ == '/' && end_ - next_ > 1 && next_[1] == '/') {
        next_ = std::find(next_, end_, '\n');
      } else {
        return;
      }
    }
  }

  const char* next_;
  const char* end_;
};

std::uint64_t numberIn(std::string_view word) {
  const bool hexadecimal = word.starts_with("0x");
  if (hexadecimal) word.remove_prefix(2);
  std::uint64_t number = 0;
  const auto [end, error] =
      std::from_chars(word.begin(), word.end(), number, hexadecimal ? 16 : 10);
  if (error != std::errc() || end != word.end()) throw UnreadableDebugInfo("a malformed number");
  return number;
}

// A sum or difference of numbers and names.
void appendValue(Scanner& scanner, int bytes, DebugSection& section) {
  std::uint64_t value = 0;
  bool subtracts = scanner.accept('-');
  do {
    const std::string_view term = scanner.word();
    if (term.empty()) throw UnreadableDebugInfo("a missing value");
    if (term[0] >= '0' && term[0] <= '9') {
      value += subtracts ? 0 - numberIn(term) : numberIn(term);
    } else {
      section.references.push_back({section.bytes.size(), term});
    }
    subtracts = scanner.accept('-');
  } while (subtracts || scanner.accept('+'));
  for (int byte = 0; byte < bytes; ++byte) {
    section.bytes += static_cast<char>(value >> 8 * byte);
  }
}

int widthOf(std::string_view directive) {
  if (directive == ".b8") return 1;
  if (directive == ".b16") return 2;
  if (directive == ".b32") return 4;
  if (directive == ".b64") return 8;
  throw UnreadableDebugInfo("something other than data in a section");
}

DebugSection readBody(Scanner& scanner) {
  DebugSection section;
  while (!scanner.accept('}')) {
    const std::string_view word = scanner.word();
    if (!word.starts_with('.') && scanner.accept(':')) continue;  // a label
    const int bytes = widthOf(word);
    do {
      appendValue(scanner, bytes, section);
    } while (scanner.accept(','));
  }
  return section;
}

}  // namespace

std::string_view DebugSection::symbolAt(std::size_t position) const {
  const auto found = std::ranges::lower_bound(references, position, {}, &Reference::position);
  return found != references.end() && found->position == position ? found->symbol : "";
}

DebugSection readDebugSection(std::string_view ptxText, std::string_view name) {
  // Without its dot, a letter too common in PTX to search for quickly.
  constexpr std::string_view kKeyword = "section";
  while (true) {
    const std::size_t found = ptxText.find(kKeyword);
    if (found == std::string_view::npos) return {};
    const bool isDirective = ptxText.substr(0, found).ends_with('.');
    ptxText.remove_prefix(found + kKeyword.size());
    ptxText.remove_prefix(std::min(ptxText.find_first_not_of(" \t"), ptxText.size()));
    if (!isDirective || !ptxText.starts_with(name)) continue;
    ptxText.remove_prefix(name.size());
    ptxText.remove_prefix(std::min(ptxText.find_first_not_of(" \t\r\n"), ptxText.size()));
    if (!ptxText.starts_with('{')) continue;
    Scanner scanner(ptxText.substr(1));
    return readBody(scanner);
  }
}

std::string_view ByteReader::take(std::uint64_t count) {
  if (count > rest_.size()) throw UnreadableDebugInfo("data that ends too early");
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::uint64_t ByteReader::fixed(std::size_t bytes) {
  std::uint64_t value = 0;
  int shift = 0;
  for (const char byte : take(bytes)) {
    value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
    shift += 8;
  }
  return value;
}

std::uint64_t ByteReader::varying() {
  std::uint64_t value = 0;
  for (std::uint64_t shift = 0;; shift += 7) {
    const std::uint64_t byte = fixed(1);
    if (shift < 64) value |= (byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
}

std::string_view ByteReader::text() {
  const std::string_view letters = take(rest_.find('\0'));
  take(1);
  return letters;
}

}  // namespace warpbook::simulator::dwarf
