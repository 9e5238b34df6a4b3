// An instructor's pack with one assignment, `sum`, and a class that hands it in.
#pragma once

#include "classroom/class_marks/grading_fixture.hpp"

namespace warpbook::testing {

// Prints the sum of the numbers after the first, which is their count.
inline const std::string kSumProgram = R"(#include <cstdio>
__global__ void add(const int* values, int* sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(sum, values[i]);
}
int main() {
  int n, *values;
  scanf("%d", &n);
  cudaMallocManaged(&values, 4 * n + 4);
  for (int i = 0; i < n; ++i) scanf("%d", values + i);
  values[n] = 0;
  add<<<n / 32 + 1, 32>>>(values, values + n, n);
  cudaDeviceSynchronize();
  printf("%d\n", values[n]);
  cudaFree(values);
}
)";

class WithAnAssignment : public Grading {
 protected:
  [[nodiscard]] Path pack() const { return scratch.path() / "pack"; }
  [[nodiscard]] Path assignment() const { return pack() / "exercises/sum"; }

  void setAssignment(const std::string& manifest, const std::string& solution = kSumProgram) const {
    scratch.write(pack() / "pack.toml", "format = 1\ntitle.en = 'Homework'\n");
    scratch.write(assignment() / "exercise.toml", "title.en = 'Sum'\n" + manifest);
    scratch.write(assignment() / "en.md", "## Task\n\nAdd.\n");
    scratch.write(assignment() / "starter.cu", "int main() {}\n");
    scratch.write(assignment() / "solution.cu", solution);
  }

  // "7.5 race", by student.
  [[nodiscard]] std::map<std::string, std::string> outcomes(
      std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"grade", folder(), "--pack", pack(), "--json"});
    const Outcome outcome = warpbook(product(), more);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::map<std::string, std::string> all;
    const auto printed = nlohmann::json::parse(outcome.out);
    for (const auto& student : printed.at("students")) {
      const auto& mark = student.at("marks").at(0);
      all[student.at("student")] =
          mark.at("points").dump() + " " +
          (mark.at("reason").is_null() ? "PASS" : mark.at("reason").get<std::string>());
    }
    return all;
  }
};

}  // namespace warpbook::testing
