#include <link.h>

#include <algorithm>

#include "classroom/pack_making/pack_making.hpp"
#include "toolchain/toolchain.hpp"

namespace warpbook::pack_making {
namespace {

// These come with every Linux, and only work with that Linux's own loader.
constexpr std::string_view kPartsOfCLibrary[] = {"ld-linux",    "libc.",  "libm.",    "libdl.",
                                                 "libpthread.", "librt.", "libutil.", "libresolv."};

// All that this program needed to start, and so all that its copy will.
std::vector<Path> loadedLibraries() {
  std::vector<Path> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
        static_cast<std::vector<Path>*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &libraries);
  std::erase_if(libraries, [](const Path& library) {
    return !library.has_parent_path() ||
           std::ranges::any_of(kPartsOfCLibrary, [&](std::string_view start) {
             return library.filename().string().starts_with(start);
           });
  });
  return libraries;
}

}  // namespace

FolderContents autograderOf(const Layout& layout, const Path& pack,
                            const std::vector<std::string>& optionsOfGrade) {
  FolderContents files;
  addFilesIn(layout.assets() / "gradescope", "", files);
  files["cuda-version"] = toolchain::Toolchain::find(layout).version + "\n";
  // Each ends with a zero byte, so no text in them means anything to the shell.
  for (const std::string& option : optionsOfGrade) {
    files["grade-options"] += option + '\0';
  }
  addFilesIn(pack, "pack", files);
  addFilesIn(layout.prefix / "bin/warpbook", "warpbook/bin/warpbook", files);
  addFilesIn(layout.libraries(), "warpbook/lib/warpbook", files);
  // By name, since an installation in ~/.local keeps the user's own work in the same folder.
  for (const char* part : {"assets", "include", "kernels", "lessons", "scripts"}) {
    addFilesIn(layout.share() / part, Path("warpbook/share/warpbook") / part, files);
  }
  for (const Path& library : loadedLibraries()) {
    addFilesIn(library, "runtime" / library.filename(), files);
  }
  return files;
}

}  // namespace warpbook::pack_making
