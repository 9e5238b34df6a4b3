#include "diagnosis/build_advice.hpp"

#include <gmock/gmock.h>

#include "diagnosis/run_errors.hpp"
#include "wording/program_summary.hpp"

namespace warpbook::testing {
namespace {

TEST(CompilerRemarks, AreFoundInTheWordsOfBothCompilers) {
  std::string seen;
  for (const diagnosis::Remark& remark :
       diagnosis::remarksIn("a (1).cu(4): warning #177-D: unused\n  int x;\n"
                            "/usr/include/b.h:9:1: error: elsewhere\nb.h:12:3: error: no: never\n",
                            {{"a (1).cu"}, {"./b.h"}})) {
    seen += wording::placeOf(remark.where) + (remark.isError ? " ✗ " : " ! ") + remark.text + "|";
  }
  EXPECT_EQ(seen, "a (1).cu:4 ! unused|./b.h:12 ✗ no: never|");
}

TEST(CompileErrors, PointAtTheFirstErrorOfEitherCompiler) {
  EXPECT_EQ(
      diagnosis::explainCompileError("k.cu(2): warning #1-D: an error to be\n  f(1); // error\n"
                                     "./kernels/a/k.cu(7): error: no\nk.cu(9): error: no\n")
          .where,
      (report::SourceLine{"kernels/a/k.cu", 7}));
  EXPECT_EQ(diagnosis::explainCompileError(
                "In file included from a.cpp:1:\nlessons/a/b.hpp:12:5: error: no")
                .where,
            (report::SourceLine{"lessons/a/b.hpp", 12}));
}

}  // namespace
}  // namespace warpbook::testing
