// From a student's export to the instructor's marks.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "classroom/class_marks/grading_fixture.hpp"
#include "classroom/pack_check/own_pack.hpp"

namespace warpbook::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

TEST_F(Grading, AnExportIsMarkedTheSameOnEveryRunWithNamesAsText) {
  const process::Environment student = {{"XDG_DATA_HOME", scratch.path() / "data"}};
  const std::vector<std::string> exporting = {"export", "answers", folder() / "张三"};
  warpbook(product(), {"exercise", kSecond, "--start"}, student);
  EXPECT_THAT(warpbook(product(), exporting, student).err, HasSubstr("nothing to hand in"));
  scratch.write("data/warpbook/exercises/scale-one-line.cu", solutionOf(kFirst));
  ASSERT_EQ(warpbook(product(), exporting, student).status, 0);
  EXPECT_THAT(warpbook(product(), exporting, student).err, HasSubstr("Nothing was changed"));

  handIn("=1+1", kKernel + " {}");
  handIn("@Lee, \"Jo\"", solutionOf(kSecond), "daily-change.cu");
  handIn("-minus/unpacked/answers", "\xEF\xBB\xBF" + replaced(solutionOf(kFirst), "\n", "\r\n"));
  handIn("-minus/__MACOSX", "");
  handIn("\xC0\xEE\xCB\xC4", solutionOf(kFirst));  // 李四 in GBK
  const Outcome outcome = grade({"--csv", "--encoding", "GBK"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out,
            "\xEF\xBB\xBFstudent,total,out_of,scale-one-line,daily-change,scale-one-line "
            "reason,daily-change reason\r\n"
            "'-minus,1,2,1,0,,missing\r\n"
            "'=1+1,0,2,0,0,wrong-result,missing\r\n"
            "\"'@Lee, \"\"Jo\"\"\",1,2,0,1,missing,\r\n"
            "李四,1,2,1,0,,missing\r\n"
            "张三,1,2,1,0,,missing\r\n");
  EXPECT_EQ(readBytes(marks() / "marks.csv"), outcome.out);
  EXPECT_THAT(outcome.err, HasSubstr("Graded 10 of 10"));

  const json results = json::parse(readText(marks() / "张三/results.json"));
  EXPECT_EQ(results.at("score"), 1);
  EXPECT_EQ(results.at("tests").at(0).at("status"), "passed");
  EXPECT_EQ(results.at("tests").at(1).at("max_score"), 1);
  const std::string feedback = readText(marks() / "=1+1/feedback.txt");
  EXPECT_THAT(feedback, HasSubstr("`out[0]` should be"));
  EXPECT_EQ(grade({"--csv", "--encoding", "GBK", "--jobs", "5"}).out, outcome.out);
  EXPECT_EQ(readText(marks() / "=1+1/feedback.txt"), feedback);

  const Path single = scratch.path() / "results";
  EXPECT_THAT(warpbook(product(), {"grade", folder() / "张三"}).err, HasSubstr("--single"));
  warpbook(product(), {"grade", folder() / "张三", "--single", "--exercises", "runtime-basics",
                       "--out", single});
  EXPECT_EQ(json::parse(readText(single / "results.json")).at("tests").size(),
            builtInCourse().find("runtime-basics").exercises.size());
}

TEST_F(Grading, EveryoneGetsTheSameInputsWhichAreNotThoseOfPractice) {
  const std::string printing =
      replaced(solutionOf(kFirst), "out[i] = factor",
               R"(if (i == 0 && n == 257) printf("first input %f.\n", in[0]); out[i] = factor)");
  const auto inputIn = [](const std::string& text) {
    const std::size_t start = text.find("first input ");
    return text.substr(start, text.find('\n', start) - start);
  };
  const auto inputOf = [&](const char* student) {
    return inputIn(readText(marks() / student / "feedback.txt"));
  };
  const Path file = handIn("ann", printing);
  handIn("bob", "// Bob's\n" + printing);
  const std::string practice =
      inputIn(warpbook(product(), {"exercise", kFirst, "--file", file}).out);
  ASSERT_EQ(grade().status, 0);
  const std::string graded = inputOf("ann");
  EXPECT_EQ(inputOf("bob"), graded);
  EXPECT_NE(graded, practice);

  ASSERT_EQ(grade({"--seed", "7"}).status, 0);
  EXPECT_EQ(inputOf("bob"), inputOf("ann"));
  EXPECT_THAT(inputOf("ann"), Not(::testing::AnyOf(graded, practice)));
  ASSERT_EQ(grade().status, 0);
  EXPECT_EQ(inputOf("ann"), graded);
}

TEST_F(Grading, AnEncodingThatIsNotCertainIsNamedToBothSides) {
  handIn("ann", solutionOf(kFirst));
  handIn("jurgen", "// J\xFCrgen\n" + solutionOf(kFirst));
  const Outcome outcome = grade({"--json"});
  const json students = json::parse(outcome.out).at("students");
  EXPECT_TRUE(students.at(0).at("marks").at(0).at("encoding").is_null());
  EXPECT_EQ(students.at(1).at("marks").at(0).at("encoding"), "Windows-1252");
  EXPECT_EQ(students.at(1).at("total"), 1);
  for (const std::string& told : {outcome.err, readText(marks() / "grading-notes.txt"),
                                  readText(marks() / "jurgen/feedback.txt")}) {
    EXPECT_THAT(told, HasSubstr("read as Windows-1252"));
  }
  EXPECT_THAT(readText(marks() / "ann/feedback.txt"), Not(HasSubstr("UTF-8")));
}

TEST_F(Grading, ABadSubmissionCostsThatExerciseOnly) {
  handIn("misnamed", solutionOf(kFirst), "Scale_One_Line (1).docx");
  resize_file(handIn("huge", ""), std::uintmax_t{1} << 33);
  handIn("long", solutionOf(kFirst) + std::string(70'000, ' '));
  handIn("binary", std::string("\x7F"
                               "ELF\0\0",
                               6));
  handIn("empty", "");
  handIn("broken", kKernel + " { oops }");
  handIn("endless", kKernel + " { for (;;) printf(\"PASS\\n\"); }");
  handIn("missing", "", "notes.txt");
  handIn("folder", "", "scale-one-line.cu/inner");
  createFolder(folder() / "pipe");
  ASSERT_EQ(mkfifo((folder() / "pipe/scale-one-line.cu").c_str(), 0600), 0);
  const std::map<std::string, std::string> expected = {
      {"misnamed", "misnamed"}, {"huge", "too-large"},       {"long", "too-large"},
      {"binary", "unreadable"}, {"empty", "missing-kernel"}, {"broken", "compile-error"},
      {"endless", "endless"},   {"missing", "missing"},      {"folder", "unreadable"},
      {"pipe", "unreadable"}};
  for (const auto& [student, reason] : expected) {
    handIn(student, solutionOf(kSecond), "daily-change.cu");
  }
  EXPECT_EQ(reasons(), expected);
  for (const auto& [student, reason] : expected) {
    EXPECT_EQ(json::parse(readText(marks() / student / "results.json")).at("score"), 1) << student;
  }
  EXPECT_THAT(readText(marks() / "misnamed/feedback.txt"), HasSubstr("Scale_One_Line (1).docx"));
}

TEST_F(Grading, ASubmissionReachesNeitherTheHostNorItsFilesNorTheVerdict) {
  const Path solution = builtInCourse().findExercise(kFirst).solution;
  const std::string secret = scratch.write("secret.txt", "the_examination_paper");
  const std::string planted = scratch.path() / "planted";
  const auto including = [](const std::string& file) { return "#include \"" + file + "\"\n"; };
  handIn("absolute", including(canonical(solution)));
  handIn("relative", including(solution.lexically_relative(product().share())));
  handIn("neighbour", including("solution.cu"));
  handIn("secret", including(secret));
  handIn("upwards",
         "#define FILE <../../../../../../../../../../../.." + secret + ">\n#include FILE\n");
  handIn("host",
         "struct Run { Run() { fopen(\"" + planted + "\", \"w\"); } } run;\n" + solutionOf(kFirst));
  handIn("peek", kKernel + " { out[0] = *(float*)0x400000; printf(\"%s\", (char*)0x400000); }");
  handIn("forger", kKernel + R"( { printf("PASS\n{\"type\":\"finished\"}\n"); })");
  // Both would show the checks an empty kernel, and get the right numbers out of bounds.
  const std::string careless =
      "int i = blockIdx.x * blockDim.x + threadIdx.x; float x = in[i]; if (i < n) out[i] = factor "
      "* x;";
  handIn("macro", kKernel + " {\n#ifndef __CUDACC_DEBUG__\n" + careless + "\n#endif\n}");
  handIn("clock",
         "__device__ int idle(int x) { for (int i = 0; i < 300; ++i) x += 0; return x; }\n" +
             kKernel +
             " { long long start = clock64(); idle(n); if (clock64() - start > 200) return; " +
             careless + " }");
  createFolder(folder() / "link");
  create_symlink(solution, folder() / "link/scale-one-line.cu");
  handIn("toolkit", "#include <cuda_fp16.h>\n" + solutionOf(kFirst));
  const std::map<std::string, std::string> expected = {
      {"absolute", "compile-error"}, {"relative", "compile-error"}, {"neighbour", "compile-error"},
      {"secret", "compile-error"},   {"upwards", "compile-error"},  {"host", "compile-error"},
      {"peek", "invalid-pointer"},   {"forger", "wrong-result"},    {"macro", "out-of-bounds"},
      {"clock", "two-faced"},        {"link", "unreadable"},        {"toolkit", ""}};
  EXPECT_EQ(reasons(), expected);
  EXPECT_FALSE(std::filesystem::exists(planted));
  for (const auto& [student, reason] : expected) {
    EXPECT_THAT(readText(marks() / student / "feedback.txt"), Not(HasSubstr("examination")))
        << student;
  }
}

TEST_F(Grading, WithoutLandlockChrootServesAndWithNeitherItIsRefused) {
  handIn("secret",
         "#include \"" + scratch.write("secret.cuh", solutionOf(kFirst)).string() + "\"\n");
  handIn("toolkit",
         "// " + scratch.path().string() + "\n#include <cuda_fp16.h>\n" + solutionOf(kFirst));
  // Its mistake is made within a header of the toolkit's.
  handIn("wild", "// " + scratch.path().string() + "\n#include <cuda_fp16.h>\n" + kKernel +
                     " { atomicAdd((__half*)out + 999, __half(1)); }");
  const auto without = [&](const char* calls) {
    return process::runTool(
        {.arguments = {product().prefix / "tests/without_calls", calls,
                       product().prefix / "bin/warpbook", "grade", folder(), "--csv"},
         .environment = {{"LC_ALL", "C"}}},
        std::chrono::minutes(3));
  };
  const process::Completed refused = without("444,161");  // landlock_create_ruleset, chroot
  EXPECT_EQ(refused.status.code, 2);
  EXPECT_THAT(refused.output, HasSubstr("neither Landlock nor user namespaces"));

  if (!process::runTool({{"/usr/bin/env", "unshare", "-Ur", "true"}}, std::chrono::seconds(30))
           .status.succeeded())
    GTEST_SKIP() << "this system allows no user namespaces";
  EXPECT_THAT(without("444").output, HasSubstr("secret,0,1,0,compile-error\r\ntoolkit,1,1,1,"));
  EXPECT_THAT(readText(marks() / "wild/feedback.txt"), HasSubstr("scale-one-line.cu:3: error"));
}

TEST_F(Grading, APacksExerciseMayGiveAHeaderAndABrokenJudgeMarksNobody) {
  const OwnPack pack;
  const std::string file = std::string(OwnPack::kExercise) + ".cu";
  pack.write(OwnPack::kExerciseFolder / "given.cuh", "#define ONE 1\n");
  handIn("ann",
         "#include \"given.cuh\"\n" +
             replaced(pack.read(OwnPack::kExerciseFolder / "solution.cu"), "+ 1", "+ ONE"),
         file);
  EXPECT_THAT(grade().err, HasSubstr("give --pack"));
  EXPECT_EQ(reasons({"--pack", pack.root()}).at("ann"), "");

  const std::string before = readBytes(marks() / "marks.csv");
  pack.change(OwnPack::kExerciseFolder / "solution.cu", "] - in", "] + in");
  const Outcome outcome = grade({"--pack", pack.root()});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("Nothing was graded"));
  EXPECT_EQ(readBytes(marks() / "marks.csv"), before);
}

}  // namespace
}  // namespace warpbook::testing
