// The student of an exercise sees no host code. What the simulator, the runner and CUDA say about
// it is put in terms of the answer.
#pragma once

#include "course/exercise.hpp"
#include "report/report.hpp"

namespace warpbook::answer_check {

struct JudgesArray {
  std::string name;
  std::size_t line = 0;  // of the judge, by which the simulator knows it
  std::size_t elementBytes = 1;
};

void rewordFindings(const course::Exercise& exercise, const std::vector<JudgesArray>& arrays,
                    std::vector<report::Finding>& findings);
void rewordError(const course::Exercise& exercise, report::Report& report);

}  // namespace warpbook::answer_check
