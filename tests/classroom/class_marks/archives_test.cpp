// Archives as people make them, and as they should not.
#include "archives/archives.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "classroom/class_marks/grading_fixture.hpp"

namespace warpbook::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

class Archives : public Grading {
 protected:
  struct Entry {
    std::string name;
    std::string text;
    std::string linksTo;
  };

  [[nodiscard]] Path tarOf(const std::vector<Entry>& entries) const {
    Path file = unusedName(scratch.path() / "work.tar");
    archive* writer = archive_write_new();
    archive_write_set_format_pax_restricted(writer);
    archive_write_open_filename(writer, file.c_str());
    for (const Entry& each : entries) {
      archive_entry* entry = archive_entry_new();
      archive_entry_set_pathname(entry, each.name.c_str());
      archive_entry_set_mode(entry, (each.linksTo.empty() ? AE_IFREG : AE_IFLNK) | 0644);
      if (!each.linksTo.empty()) archive_entry_set_symlink(entry, each.linksTo.c_str());
      archive_entry_set_size(entry, std::ssize(each.text));
      archive_write_header(writer, entry);
      archive_write_data(writer, each.text.data(), each.text.size());
      archive_entry_free(entry);
    }
    archive_write_free(writer);
    return file;
  }

  [[nodiscard]] std::string zipOf(const FolderContents& files) const {
    const Path file = unusedName(scratch.path() / "work.zip");
    archives::writeZip(file, files);
    return readBytes(file);
  }
};

TEST_F(Archives, NothingIsUnpackedOutsideItsFolder) {
  const Scratch outside(Scratch::Name::Plain);
  const Path into = outside.path() / "into";
  archives::Allowance allowance{100, 1000};
  const archives::Unpacked unpacked = archives::unpack(tarOf({{"../up", "x"},
                                                              {"a/../../around", "x"},
                                                              {"..\\windows", "x"},
                                                              {outside.path() / "absolute", "x"},
                                                              {"link", "", outside.path()},
                                                              {"link/through", "x"},
                                                              {"a\\good.cu", "kept"}}),
                                                       into, allowance, 1000);
  EXPECT_EQ(readText(into / "a/good.cu"), "kept");
  EXPECT_THAT(unpacked.refused, ::testing::IsSupersetOf({"../up", "a/../../around", "link"}));
  EXPECT_FALSE(is_symlink(into / "link"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(outside.path()), {}), 1);
}

TEST_F(Archives, UnpackingStopsAtItsAllowance) {
  const Path file = tarOf({{"a", "12345"}, {"b", "12345"}, {"c", "12345"}});
  for (archives::Allowance allowance : {archives::Allowance{2, 100}, {100, 12}}) {
    const Path into = unusedName(scratch.path() / "into");
    EXPECT_TRUE(archives::unpack(file, into, allowance, 100).isCutShort);
    EXPECT_TRUE(exists(into / "b"));
  }
  archives::Allowance enough{3, 15};
  EXPECT_FALSE(archives::unpack(file, scratch.path() / "whole", enough, 100).isCutShort);
}

TEST_F(Archives, StudentsOwnAreOpenedAndADamagedOneCostsOnlyItsStudent) {
  const std::string right = zipOf({{"答案/scale-one-line.cu", solutionOf(kFirst)}});
  scratch.write(folder() / "ann.zip", right);
  handIn("bob", zipOf({{"inner.zip", right}}), "outer.zip");
  handIn("cy", right.substr(0, 60), "cut.zip");
  handIn("dee", readBytes(tarOf({{"scale-one-line.cu", solutionOf(kFirst)}})), "work.tar");
  EXPECT_THAT(reasons(), ElementsAre(Pair("ann", ""), Pair("bob", ""), Pair("cy", "missing"),
                                     Pair("dee", "")));
  EXPECT_THAT(readText(marks() / "cy/feedback.txt"), HasSubstr("Make the archive again"));
}

}  // namespace
}  // namespace warpbook::testing
