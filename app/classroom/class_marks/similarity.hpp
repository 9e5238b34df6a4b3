// Finds answers that are like each other, or like the solution, for a person to judge. Names,
// comments and layout make no difference, and neither does the starter's own code.
#pragma once

#include <string>
#include <vector>

namespace warpbook::class_marks {

inline constexpr double kLeastSimilarity = 0.7;
inline constexpr std::size_t kMostSimilarPairs = 200;

struct AnswerText {
  std::string student;
  std::string text;
};

struct Likeness {
  // Each side is one student, or several whose code is the same. With no `others`, the likeness is
  // among the students themselves, or else to the solution.
  std::vector<std::string> students;
  std::vector<std::string> others;
  bool isToSolution = false;
  bool isWordForWord = false;  // even the names and the comments are the same
  double share = 1;            // of their own code, together, that both have
  std::string lines;           // "3-17, 20", in the first student of each side
  std::string otherLines;
};

struct Similarities {
  std::vector<Likeness> likenesses;  // copies of the solution first, then the most alike
  std::size_t pairsOmitted = 0;
  std::vector<std::string> unchanged;  // students who handed in the starter
  bool isShort = false;  // the solution adds so little that honest answers are often the same
};

Similarities compareAnswers(const std::vector<AnswerText>& answers, const std::string& starter,
                            const std::string& solution);

}  // namespace warpbook::class_marks
