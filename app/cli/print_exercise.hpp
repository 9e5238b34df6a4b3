// An exercise and the judgement of an answer, as a beginner reads them in a terminal.
#pragma once

#include <string>
#include <vector>

#include "course/strings.hpp"
#include "judge/judge.hpp"

namespace warpbook::cli {

void printTitle(const course::Exercise& exercise, const std::string& language,
                const course::Strings& say);

// Each block after an empty line.
void printProse(const std::vector<course::Block>& blocks);

// Its code, then its explanation.
void printSolution(const course::Exercise& exercise, const std::string& code,
                   const std::string& language);

// The cases, the goals, what went wrong and where, and last the verdict.
void printJudgement(const judge::Judgement& judgement, const report::SourceFile& answer,
                    const course::Strings& say);

}  // namespace warpbook::cli
