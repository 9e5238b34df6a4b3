#include "saved/program_list.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/digest.hpp"
#include "base/problem.hpp"

namespace warpbook::saved {
namespace {

using Json = nlohmann::json;

Path listFile(const Path& data) { return data / "playground/programs.json"; }

std::vector<ListedProgram> programsIn(const Json& array) {
  std::vector<ListedProgram> programs;
  for (const Json& each : array) {
    const ListedProgram program{each.at("folder").get<std::string>(), each.at("files")};
    const auto isThere = [&](const std::string& file) {
      std::error_code ignored;
      return exists(program.folder / file, ignored);
    };
    if (!program.files.empty() && std::ranges::all_of(program.files, isThere))
      programs.push_back(program);
  }
  return programs;
}

Json toJson(const std::vector<ListedProgram>& programs) {
  Json array = Json::array();
  for (const ListedProgram& program : programs) {
    array.push_back({{"folder", program.folder.string()}, {"files", program.files}});
  }
  return array;
}

}  // namespace

ProgramList readProgramList(const Path& data) {
  try {
    const Json json = Json::parse(readText(listFile(data)));
    return {programsIn(json.at("open")), programsIn(json.at("recent"))};
  } catch (const std::exception&) {
    return {};
  }
}

void writeProgramList(const Path& data, const ProgramList& list) {
  const Json json = {{"format", 1}, {"open", toJson(list.open)}, {"recent", toJson(list.recent)}};
  createFolder(listFile(data).parent_path());
  writeAtomically(listFile(data), json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
}

Path newProgramsFolder(const Path& data) { return data / "playground/new"; }

Path draftOf(const Path& data, const Path& file) {
  return data / "playground/drafts" / std::to_string(Digest().add(file.native()).value()) /
         file.filename();
}

}  // namespace warpbook::saved
