#include "classroom/class_marks/similarity.hpp"

#include "classroom/class_marks/grading_fixture.hpp"

namespace warpbook::testing {
namespace {

using namespace class_marks;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kOwnWork = R"(
__global__ void total(const int* in, int* out, int n) {
  __shared__ int part[256];
  int t = threadIdx.x, sum = 0;
  for (int i = t; i < n; i += 256) { sum += in[i]; }
  part[t] = sum;
  for (int step = 128; step > 0; step /= 2) {
    __syncthreads();
    if (t < step) { part[t] += part[t + step]; }
  }
  if (t == 0) *out = part[0];
})";
const std::string kOtherWork = R"(
__global__ void total(const int* in, int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int value = i < n ? in[i] : 0;
  int lanes = 32;
  while (lanes >>= 1) value += __shfl_down_sync(~0u, value, lanes);
  if (threadIdx.x % 32 == 0) atomicAdd(out, value);
})";

TEST(Similarity, IsBlindToNamesCommentsAndLayoutButNotToAnotherIdea) {
  const std::string starter = readText(product().assets() / "templates/matrix.cu");
  std::string disguised = replaced(replaced(kOwnWork, "part", "cache"), "step", "s");
  disguised =
      replaced(replaced(disguised, "; ", "; /* mine */\n\t"), "{ sum += in[i]; }", "sum += in[i];");
  const Similarities found =
      compareAnswers({{"ann", starter + kOwnWork},
                      {"bob", disguised + starter},
                      {"cy", starter + kOtherWork},
                      {"dee", starter}},
                     starter, starter + "__global__ void total() { asm(\"trap;\"); }");
  ASSERT_EQ(found.likenesses.size(), 1U);
  std::vector<std::string> both = found.likenesses[0].students;
  append(both, found.likenesses[0].others);
  EXPECT_THAT(both, ::testing::UnorderedElementsAre("ann", "bob"));
  EXPECT_FALSE(found.likenesses[0].isWordForWord);
  EXPECT_THAT(found.unchanged, ElementsAre("dee"));
}

TEST_F(Grading, CopiesOfAShippedSolutionKeepTheirMarksAndAreReported) {
  for (const char* student : {"ann", "bob"}) {
    handIn(student, solutionOf("block-sum"), "block-sum.cu");
  }
  const Outcome outcome = grade({"--csv"});
  EXPECT_THAT(outcome.out, HasSubstr("ann,1,1,1,\r\nbob,1,1,1,\r\n"));
  EXPECT_THAT(outcome.err, HasSubstr("similar-answers.txt"));
  EXPECT_THAT(readText(marks() / "similar-answers.txt"),
              ::testing::ContainsRegex("The solution, word for word:[ \n]+ann[;, \n]+bob"));
}

}  // namespace
}  // namespace warpbook::testing
