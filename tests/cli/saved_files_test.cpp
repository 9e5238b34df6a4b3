// Files that are not UTF-8, and saved answers, as the terminal's commands treat them.
#include "programs/homework.hpp"
#include "saved/edit_file.hpp"

namespace warpbook::testing {
namespace {

TEST(SavedFiles, AProgramInLatin1PrintsWhatItsAuthorWroteAndANoteNamesTheEncoding) {
  const Homework homework;
  homework.write("a.cpp", "#include <cstdio>\nint main() { printf(\"J\xFCrgen \xE9\\n\"); }\n");
  const std::string command = "XDG_DATA_HOME=\"$PWD\" warpbook exec a.cpp --device sim";
  const Outcome outcome = homework.shell(command);
  EXPECT_EQ(outcome.out, "Jürgen é\n");
  EXPECT_THAT(outcome.err, HasSubstr("a.cpp` is not UTF-8, so it was read as Windows-1252"));
  EXPECT_THAT(Json::parse(homework.shell(command + " --json").out).at("notes").dump(),
              HasSubstr("read as Windows-1252"));

  const Outcome unknown = homework.shell(command + " --encoding Klingon");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("not a known encoding"));
}

TEST(SavedFiles, APackInGbkIsReadByTheOptionTheMenusChoiceOrTheLanguage) {
  const Scratch scratch;
  const Path pack = scratch.path() / "pack";
  ASSERT_EQ(warpbook(product(), {"pack", "new", pack}).status, 0);
  scratch.write(pack / "pack.toml", "format = 1\r\ntitle.en = \"\xD6\xD0\xCE\xC4\"\r\n");
  const auto list = [&](std::vector<std::string> words, const std::string& progress,
                        const std::string& locale = "C") {
    scratch.write("warpbook/progress.json", "{\"format\": 1" + progress + "}");
    append(words, {"list", "--pack", pack, "--device", "sim", "--json"});
    const Outcome outcome =
        warpbook(product(), words, {{"XDG_DATA_HOME", scratch.path()}, {"LC_ALL", locale}});
    EXPECT_THAT(outcome.err, HasSubstr("pack.toml"));
    return Json::parse(outcome.out).back().at("chapter").get<std::string>();
  };
  EXPECT_EQ(list({}, ""), "ÖÐÎÄ");
  EXPECT_EQ(list({}, "", "zh_CN.UTF-8"), "中文");
  EXPECT_EQ(list({"--lang", "zh"}, ""), "中文");
  EXPECT_EQ(list({}, R"(, "language": "zh")"), "中文");
  EXPECT_EQ(list({}, R"(, "encoding": "GB18030")"), "中文");
  EXPECT_EQ(list({"--encoding", "latin1"}, R"(, "encoding": "GB18030")"), "ÖÐÎÄ");
}

TEST(SavedFiles, AnswersAreExportedByteForByteAndOneThatWasDeletedIsNamed) {
  const Scratch data;
  const Path answers = data.path() / "warpbook/exercises";
  const std::map<std::string, std::string> files = {
      {"which-warp.cu", "// M\xFCller \x81\r\nint a;\nint b;"},
      {"one-voice.cu", std::string("\xFF\xFE/\0/\0\r\0\n\0", 10)}};
  for (const auto& [name, bytes] : files) {
    data.write(answers / name, bytes);
  }
  saved::EditFile(answers / "the-last-warp.cu").save({"typed", "starter"});
  remove(answers / "the-last-warp.cu");

  const Outcome outcome = warpbook(product(), {"export", "answers", data.path() / "out"},
                                   {{"XDG_DATA_HOME", data.path()}});
  for (const auto& [name, bytes] : files) {
    EXPECT_EQ(readBytes(data.path() / "out" / name), bytes);
  }
  EXPECT_THAT(outcome.err, HasSubstr("`the-last-warp.cu` was deleted"));
  EXPECT_EQ(readBytes(answers / "the-last-warp.cu.kept/1.cu"), "typed");
}

}  // namespace
}  // namespace warpbook::testing
