// A student writes whole programs in the window.
#include "ui/on_a_desktop.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

using Writing = OnADesktop<>;

TEST_F(Writing, AProgramGoesFromNewToPassAndIsSaved) {
  Window window(desktop(), product(), {"playground", "--device", "sim"});
  window.click("new");
  window.click("template.program");
  window.waitFor("typing", "yes");
  window.press("ctrl+a");
  window.write("#include <cstdio>\n__global__ void twice(int* values) {\nvalues[threadI");
  window.waitFor("completions", "threadIdx");
  window.press("Tab");
  window.write(
      ".x] *= 2;\n}\nint main() {\nint values[2] = {3, 4};\nint* d_values;\n"
      "cudaMalloc(&d_values, 8);\ncudaMemcpy(d_values, values, 8, cudaMemcpyHostToDevice);\n"
      "twice<<<1, count>>>(d_values);\ncudaMemcpy(values, d_values, 8, cudaMemcpyDeviceToHost);\n"
      "printf(\"%d %d\", values[0], values[1]);\ncudaFree(d_values);\n}");
  window.waitForWords("flaws", "count");
  EXPECT_EQ(window.state("runs"), "0");

  const auto replace = [&](const char* old, const char* replacement) {
    window.press("ctrl+h");
    window.pointAt("field.find");
    window.write(old);
    window.click("field.replacement");
    window.write(replacement);
    window.click("replace-all");
  };
  replace("count", "3");
  window.click("check");
  window.waitFor("finding", "out-of-bounds");
  replace("1, 3", "1, 2");
  window.click("check");
  window.waitFor("verdict", "PASS");
  EXPECT_EQ(window.state("output"), "6 8");

  const std::string code = window.state("code");
  window.click("save");
  window.click("pick-home");
  window.type("field.name", "twice");
  window.waitFor("files", "twice.cu");
  EXPECT_EQ(readText(window.home() / "twice.cu"), code);
  EXPECT_THAT(code, HasSubstr("\n  values[threadIdx.x] *= 2;\n}\nint main() {\n  int values"));
}

TEST_F(Writing, TheEditorsKeysAndMenuActOnTheText) {
  const Scratch folder;
  const Path file = folder.write(
      "a.cu", "int a;\nint b;\nint main() {}\n#if 0\n" +
                  join(std::vector<std::string>(60, "cudaMallocManaged"), "\n") + "\n#endif\n");
  Window window(desktop(), product(), {"--device", "sim", file});
  const std::string summary = window.state("summary");
  window.press("ctrl+e");
  window.press("ctrl+g");
  window.write("2\n");
  window.waitFor("caret", "2:1");
  window.press("alt+Up");
  window.press("ctrl+d");
  EXPECT_THAT(window.state("code"), StartsWith("int b;\nint b;\nint a;\n"));
  window.press("ctrl+l");
  EXPECT_EQ(window.state("selected"), "int b;\n");
  EXPECT_EQ(window.state("summary"), summary);

  window.pointAt("editor");
  desktop().xdotool({"click", "3"});
  window.waitUntil("the menu", [&] { return window.shows("edit_menu.undo"); });
  window.click("edit_menu.undo");
  EXPECT_THAT(window.state("code"), StartsWith("int b;\nint a;\n"));

  window.press("ctrl+f");
  window.write("main");
  window.waitFor("selected", "main");
  window.press("Escape");
  window.waitFor("typing", "yes");
  window.pointAt("editor", 0.15);
  window.waitForWords("help", "cudaMallocManaged");
}

TEST_F(Writing, AWholeProgramExerciseFailsAndThenPasses) {
  Window window(desktop(), product(), {"add-two-vectors", "--device", "sim"});
  window.press("ctrl+Return");
  window.waitFor("reason", "wrong-result");

  window.press("ctrl+e");
  window.press("ctrl+f");
  window.write("// 5. Free the three arrays.");
  window.press("Escape");
  window.waitFor("typing", "yes");
  window.write(
      "int* d;\ncudaMalloc(&d, 12 * n);\ncudaMemcpy(d, a.data(), 4 * n, cudaMemcpyDefault);\n"
      "cudaMemcpy(d + n, b.data(), 4 * n, cudaMemcpyDefault);\n"
      "add<<<n / 64 + 1, 64>>>(d, d + n, d + 2 * n, n);\n"
      "cudaMemcpy(sums.data(), d + 2 * n, 4 * n, cudaMemcpyDefault);");
  window.press("ctrl+Return");
  window.waitFor("reason", "leak");
  window.write("\ncudaFree(d);");
  window.press("ctrl+Return");
  window.waitFor("verdict", "PASS");
  EXPECT_EQ(window.state("cases"), "+++");
  EXPECT_EQ(window.state("passed"), "add-two-vectors");
}

}  // namespace
}  // namespace warpbook::testing
