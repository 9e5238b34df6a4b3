#include "classroom/class_marks/similarity.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "lexer/lexer.hpp"

namespace warpbook::class_marks {
namespace {

// Code is compared as its runs of so many tokens: about one short statement.
constexpr std::size_t kTokensInARun = 10;
constexpr std::size_t kFewestRunsToTell = 60;
// A run that most of so many different answers have is the task's, and nobody's own.
constexpr std::size_t kFewestAnswersToDiscount = 10;

bool isOwnName(std::string_view name) {
  static const std::set<std::string_view> kKept = {
      "if",        "else",     "for",      "while",   "do",     "return",   "break",  "continue",
      "switch",    "case",     "int",      "float",   "double", "char",     "void",   "unsigned",
      "long",      "bool",     "struct",   "sizeof",  "new",    "delete",   "printf", "scanf",
      "threadIdx", "blockIdx", "blockDim", "gridDim", "dim3",   "template", "extern"};
  return !kKept.contains(name) && !name.starts_with("cuda") && !name.starts_with("__") &&
         !name.starts_with("atomic") && !name.starts_with("nvrtc");
}

struct Code {
  std::uint64_t digest = 0;                     // of all its tokens
  std::map<std::uint64_t, std::set<int>> runs;  // each with its lines
};

Code codeOf(const std::string& text) {
  std::vector<lexer::Token> tokens = lexer::tokensOf(text);
  // These are quickly added or taken away, and change nothing.
  std::erase_if(tokens, [](const lexer::Token& token) {
    return token.kind == lexer::Kind::LineEnd || token.text == "{" || token.text == "}" ||
           token.text == "const" || token.text == "__restrict__";
  });
  Digest whole;
  for (lexer::Token& token : tokens) {
    if (token.kind == lexer::Kind::Name && isOwnName(token.text)) token.text = "name";
    if (token.kind == lexer::Kind::Literal) token.text = "text";
    whole.add(token.text).add(" ");
  }
  Code code{whole.value()};
  for (std::size_t first = 0; first + kTokensInARun <= tokens.size(); ++first) {
    Digest run;
    for (std::size_t index = first; index < first + kTokensInARun; ++index) {
      run.add(tokens[index].text).add(" ");
    }
    code.runs[run.value()].insert(tokens[first + kTokensInARun / 2].line);
  }
  return code;
}

// Answers whose code is the same.
struct Group {
  Code code;
  std::vector<const AnswerText*> answers;

  [[nodiscard]] std::vector<std::string> students() const {
    std::vector<std::string> names(answers.size());
    std::ranges::transform(answers, names.begin(), &AnswerText::student);
    return names;
  }
  [[nodiscard]] bool allAre(const std::string& text) const {
    return std::ranges::all_of(answers, [&](const AnswerText* each) { return each->text == text; });
  }
};

double shareOf(std::size_t shared, const Code& one, const Code& other) {
  const std::size_t all = one.runs.size() + other.runs.size();
  return all == 0 ? 0 : 2.0 * static_cast<double>(shared) / static_cast<double>(all);
}

// The lines of `code` that `other` has too. A gap of one line does not end a range.
std::string sharedLines(const Code& code, const Code& other) {
  std::set<int> lines;
  for (const auto& [run, places] : code.runs) {
    if (other.runs.contains(run)) lines.insert(places.begin(), places.end());
  }
  std::vector<std::string> ranges;
  for (auto line = lines.begin(); line != lines.end();) {
    const int first = *line;
    int last = first;
    for (; line != lines.end() && *line <= last + 2; ++line) {
      last = *line;
    }
    ranges.push_back(std::to_string(first) + (last > first ? "-" + std::to_string(last) : ""));
  }
  return join(ranges, ", ");
}

struct Pair {
  double share;
  std::size_t one;
  std::size_t other;
};

std::vector<Pair> similarPairs(std::vector<Group>& groups) {
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> holders;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const auto& [run, lines] : groups[group].code.runs) {
      holders[run].push_back(group);
    }
  }
  for (Group& group : groups) {
    std::erase_if(group.code.runs, [&](const auto& run) {
      return groups.size() >= kFewestAnswersToDiscount &&
             2 * holders[run.first].size() > groups.size();
    });
  }
  std::vector<Pair> pairs;
  for (std::size_t one = 0; one < groups.size(); ++one) {
    std::vector<std::size_t> shared(groups.size());
    for (const auto& [run, lines] : groups[one].code.runs) {
      std::ranges::for_each(holders[run], [&](std::size_t other) { ++shared[other]; });
    }
    for (std::size_t other = one + 1; other < groups.size(); ++other) {
      const double share = shareOf(shared[other], groups[one].code, groups[other].code);
      if (share >= kLeastSimilarity) pairs.push_back({share, one, other});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &Pair::share);
  return pairs;
}

void addLikenessOfGroup(const Group& group, const Code& solved, const std::string& solution,
                        std::vector<Likeness>& likenesses) {
  const auto shared = std::ranges::count_if(
      group.code.runs, [&](const auto& run) { return solved.runs.contains(run.first); });
  const double share = group.code.digest == solved.digest ? 1 : shareOf(shared, group.code, solved);
  if (share >= kLeastSimilarity) {
    likenesses.push_back({.students = group.students(),
                          .isToSolution = true,
                          .isWordForWord = group.allAre(solution),
                          .share = share,
                          .lines = sharedLines(group.code, solved)});
  }
  if (share < 1 && group.answers.size() > 1) {
    likenesses.push_back(
        {.students = group.students(), .isWordForWord = group.allAre(group.answers.front()->text)});
  }
}

}  // namespace

Similarities compareAnswers(const std::vector<AnswerText>& answers, const std::string& starter,
                            const std::string& solution) {
  const Code given = codeOf(starter);
  const auto ownCodeOf = [&](const std::string& text) {
    Code code = codeOf(text);
    std::erase_if(code.runs, [&](const auto& run) { return given.runs.contains(run.first); });
    return code;
  };
  const Code solved = ownCodeOf(solution);
  Similarities found{.isShort = solved.runs.size() < kFewestRunsToTell};
  std::vector<Group> groups;
  std::map<std::uint64_t, std::size_t> groupOf;
  for (const AnswerText& answer : answers) {
    Code code = ownCodeOf(answer.text);
    // A cure may be only another name, such as y for x.
    if (answer.text != solution && (code.digest == given.digest || code.runs.empty())) {
      if (answer.text == starter) found.unchanged.push_back(answer.student);
      continue;
    }
    if (groupOf.emplace(code.digest, groups.size()).second) groups.push_back({code});
    groups[groupOf[code.digest]].answers.push_back(&answer);
  }
  for (const Group& group : groups) {
    addLikenessOfGroup(group, solved, solution, found.likenesses);
  }
  std::ranges::stable_sort(found.likenesses, std::greater(), [](const Likeness& each) {
    return std::pair(each.isToSolution, each.share);
  });
  std::vector<Pair> pairs = similarPairs(groups);
  found.pairsOmitted = pairs.size() - std::min(pairs.size(), kMostSimilarPairs);
  pairs.resize(pairs.size() - found.pairsOmitted);
  for (const auto& [share, one, other] : pairs) {
    found.likenesses.push_back({.students = groups[one].students(),
                                .others = groups[other].students(),
                                .share = share,
                                .lines = sharedLines(groups[one].code, groups[other].code),
                                .otherLines = sharedLines(groups[other].code, groups[one].code)});
  }
  return found;
}

}  // namespace warpbook::class_marks
