#include "classroom/program_check/outputs.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/files.hpp"
#include "base/numbers.hpp"
#include "text/unicode.hpp"

namespace warpbook::program_check {
namespace {

constexpr std::size_t kMismatchesShown = 5;
constexpr std::size_t kLongestPieceShown = 40;
constexpr std::size_t kLinesOfExcerpt = 5;
constexpr std::size_t kLongestLineOfExcerpt = 72;

bool isDigit(char byte) { return std::isdigit(static_cast<unsigned char>(byte)) != 0; }
bool isSpace(char byte) { return std::isspace(static_cast<unsigned char>(byte)) != 0; }
bool isLetter(char byte) {
  return !isDigit(byte) && !isSpace(byte) && std::ispunct(static_cast<unsigned char>(byte)) == 0;
}

bool startsWithNumber(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('.')) text.remove_prefix(1);
  return !text.empty() && isDigit(text.front());
}

std::string cutTo(std::size_t bytes, std::string_view text) {
  std::string shown;
  for (; !text.empty() && shown.size() < bytes; text.remove_prefix(firstCharacterSize(text))) {
    const std::size_t size = firstCharacterSize(text);
    const bool isPlain = size > 1 || (text.front() >= ' ' && text.front() <= '~');
    shown += isPlain ? text.substr(0, size) : isSpace(text.front()) ? " " : "?";
  }
  return text.empty() ? shown : shown + "…";
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// A number, a word, or one mark such as `=`.
struct Piece {
  std::string_view text;
  std::optional<long double> number;  // which holds any 64-bit integer exactly
  std::int64_t line = 0;
  std::int64_t place = 0;  // among its line's numbers and words; both count from 1
};

class PieceReader {
 public:
  PieceReader(std::string_view text, const std::vector<std::string>& ignored)
      : rest_(text), ignored_(ignored) {}

  std::optional<Piece> next() {
    if (!skipSpaces()) return std::nullopt;
    const bool isMark = !isLetter(line_.front()) && !startsWithNumber(line_);
    Piece piece{.line = lines_, .place = isMark ? places_ + 1 : ++places_};
    std::size_t size = 1;
    if (startsWithNumber(line_)) {
      const char* start = line_.data() + (line_.starts_with('+') ? 1 : 0);
      long double number = 0;
      const auto [end, error] = std::from_chars(start, line_.data() + line_.size(), number);
      if (error == std::errc()) piece.number = number;
      size = std::max<std::size_t>(end - line_.data(), 1);
    } else if (isLetter(line_.front())) {
      while (size < line_.size() && isLetter(line_[size])) {
        ++size;
      }
    }
    piece.text = line_.substr(0, size);
    line_.remove_prefix(size);
    return piece;
  }

 private:
  // False at the end of the text.
  bool skipSpaces() {
    while (line_.empty() || isSpace(line_.front())) {
      if (!line_.empty()) {
        line_.remove_prefix(1);
        continue;
      }
      if (rest_.empty()) return false;
      line_ = takeLine(rest_);
      ++lines_;
      places_ = 0;
      const auto isInLine = [&](const std::string& part) { return line_.find(part) != line_.npos; };
      if (std::ranges::any_of(ignored_, isInLine)) line_ = {};
    }
    return true;
  }

  std::string_view rest_;
  std::string_view line_;
  const std::vector<std::string>& ignored_;
  std::int64_t lines_ = 0;
  std::int64_t places_ = 0;
};

bool isSame(const Piece& actual, const Piece& expected, double tolerance) {
  if (!actual.number || !expected.number) return actual.text == expected.text;
  return std::abs(*actual.number - *expected.number) <=
         tolerance * std::max(1.0L, std::abs(*expected.number));
}

report::Phrase shownPiece(const std::optional<Piece>& piece) {
  if (!piece) return {"trial.nothing"};
  const std::string text = cutTo(kLongestPieceShown, piece->text);
  return report::literal(piece->number ? text : '"' + text + '"');
}

// What bytes of 0xCD read as: the simulator's value for device memory that nothing wrote.
bool looksUnwritten(const Piece& piece) {
  constexpr long double kReadings[] = {-842150451.0L, 3452816845.0L, -431602080.0L,
                                       -3617008641903833651.0L, -6.2774385622041925e66L};
  return piece.number && std::ranges::any_of(kReadings, [&](long double reading) {
           return std::abs(*piece.number / reading - 1) < 1e-6L;
         });
}

report::Phrase shownWrongPiece(const std::optional<Piece>& piece) {
  if (!piece || !looksUnwritten(*piece)) return shownPiece(piece);
  return {"trial.unwritten", {cutTo(kLongestPieceShown, piece->text)}};
}

}  // namespace

report::Verification compareOutputs(std::string_view actual, std::string_view expected,
                                    double tolerance, const std::vector<std::string>& ignored) {
  report::Verification result{.what = {"trial.output"}, .tolerance = tolerance};
  PieceReader actuals(actual, ignored);
  PieceReader expecteds(expected, ignored);
  while (true) {
    const std::optional<Piece> got = actuals.next();
    const std::optional<Piece> wanted = expecteds.next();
    if (!got && !wanted) return result;
    ++result.checked;
    if ((got && wanted && isSame(*got, *wanted, tolerance)) || ++result.wrong > kMismatchesShown)
      continue;
    const Piece& placed = got ? *got : *wanted;
    result.firstWrong.push_back({{"trial.place", {grouped(placed.line), grouped(placed.place)}},
                                 shownPiece(wanted),
                                 shownWrongPiece(got)});
  }
}

std::string excerptOf(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < kLinesOfExcerpt) {
    lines.push_back(cutTo(kLongestLineOfExcerpt, takeLine(text)));
  }
  if (!text.empty()) lines.emplace_back("…");
  return join(lines, "\n");
}

}  // namespace warpbook::program_check
