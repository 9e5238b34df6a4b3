#include "xray/listing.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "base/files.hpp"
#include "xray/replay.hpp"

namespace warpbook::xray {
namespace {

using Sources = std::vector<report::SourceFile>;

// With single spaces, and none at its ends.
std::string tidied(std::string_view line) {
  std::string tidy;
  for (const char character : line) {
    const bool isBlank = character == ' ' || character == '\t';
    if (!isBlank) tidy += character;
    if (isBlank && !tidy.empty() && tidy.back() != ' ') tidy += ' ';
  }
  if (tidy.ends_with(' ')) tidy.pop_back();
  return tidy;
}

// 0 for each that is not there.
std::pair<int, int> numbersAfter(const std::string& line, std::string_view word) {
  std::pair<int, int> numbers;
  if (const std::size_t at = line.find(word); at != std::string::npos)
    std::istringstream(line.substr(at + word.size())) >> numbers.first >> numbers.second;
  return numbers;
}

std::string quotedIn(const std::string& line) {
  const std::size_t open = line.find('"');
  if (open == std::string::npos) return {};
  return line.substr(open + 1, line.find('"', open + 1) - open - 1);
}

// Code from one of NVIDIA's headers stays with the student's line that came before it.
void moveTo(report::SourceLine& origin, const Sources& sources, const std::string& file, int line) {
  const report::SourceFile* source = sourceNamed(sources, file);
  if (source != nullptr && line > 0) origin = {source->name, line};
}

void add(Listing& listing, const std::string& line, const report::SourceLine& origin) {
  const bool isLabel = line.ends_with(':');
  listing.lines.push_back(isLabel ? line : "  " + line);
  listing.origins.push_back(isLabel ? report::SourceLine{} : origin);
}

}  // namespace

Listing ptxListing(const std::string& ptx, const std::string& symbol, const Sources& sources) {
  std::map<int, std::string> files;
  for (auto at = ptx.find(".file"); at != std::string::npos; at = ptx.find(".file", at + 1)) {
    const std::string line = ptx.substr(at, ptx.find('\n', at) - at);
    files[numbersAfter(line, ".file").first] = quotedIn(line);
  }
  const std::size_t body = ptx.find("\n{", ptx.find(".entry " + symbol + "("));
  if (body == std::string::npos) return {};
  Listing listing;
  report::SourceLine origin;
  int depth = 1;
  for (const std::string& raw : split(std::string_view(ptx).substr(body + 2), '\n')) {
    const std::string line = tidied(raw);
    depth += static_cast<int>(std::ranges::count(line, '{') - std::ranges::count(line, '}'));
    if (depth == 0) break;
    if (line.starts_with(".loc ")) {
      const auto [file, number] = numbersAfter(line, ".loc");
      moveTo(origin, sources, files[file], number);
    } else if (!line.empty() && !line.starts_with("//") && !line.starts_with(".reg")) {
      add(listing, line, origin);
    }
  }
  return listing;
}

Listing sassListing(const std::string& sass, const std::string& symbol, const Sources& sources) {
  const std::size_t body = sass.find("\n.text." + symbol + ":");
  if (body == std::string::npos) return {};
  Listing listing;
  report::SourceLine origin;
  for (const std::string& raw : split(sass.substr(body, sass.find("//---", body) - body), '\n')) {
    std::string line = tidied(raw);
    if (line.starts_with("//## File")) {
      moveTo(origin, sources, quotedIn(line), numbersAfter(line, "\", line").first);
    } else if (line.starts_with("/*") && line.find("*/ ") != std::string::npos) {
      line = replaced(line.substr(line.find("*/ ") + 3), " ;", ";");
      if (line != "NOP;") add(listing, line, origin);
    } else if (line.starts_with(".L_") && line.ends_with(':')) {
      add(listing, line, origin);
    }
  }
  return listing;
}

}  // namespace warpbook::xray
