// Turns the return addresses and the compiler's file names that a program sends into lines of the
// lesson's or the student's own files.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "report/events.hpp"
#include "toolchain/builder.hpp"

namespace warpbook::runner {

// What a program was built from.
struct OwnFiles {
  // The reader's name for a file that the compiler names so.
  std::function<std::string(const std::string& file)> nameOf;
  // Whether a call should be laid at the door of the file of this name, and not of its caller.
  std::function<bool(const std::string& name)> isOwn;
  std::function<std::string(const report::SourceLine&)> textOf;
};

OwnFiles lessonFiles(const toolchain::Program& program);

class CallSites {
 public:
  // With no addr2line, calls simply have no line. The tools read an untrusted program in `sandbox`.
  CallSites(const toolchain::Toolchain& toolchain, toolchain::Program program, OwnFiles files,
            const process::Sandbox* sandbox = nullptr);

  void locate(std::vector<report::Call>& calls);

  // Each of these turns every report::HostSite into a file and a line, and a phrase's into words
  // too.
  void resolve(report::SourceLine& where);
  void resolve(report::Phrase& phrase);
  void resolve(report::Finding& finding);
  void resolve(report::Error& error);
  void resolve(report::Speed& speed);

 private:
  // An address stands for several of these if functions were inlined there.
  struct Frame {
    std::string function;
    report::SourceLine where;
    std::uint64_t address = 0;
  };

  [[nodiscard]] std::vector<std::string> linesPrintedBy(process::Command command) const;
  void learn(const std::vector<std::uint64_t>& addresses);
  [[nodiscard]] Frame innermostOwn(const std::vector<std::uint64_t>& addresses);
  [[nodiscard]] std::string wordsFor(const report::HostSite& site);
  [[nodiscard]] std::vector<std::uint64_t> callsBeside(const Frame& frame,
                                                       const std::string& call) const;

  std::optional<Path> addr2line_;
  std::optional<Path> objdump_;
  toolchain::Program program_;
  OwnFiles files_;
  const process::Sandbox* sandbox_;
  std::map<std::uint64_t, std::vector<Frame>> known_;
  std::map<report::HostSite, std::string> words_;
};

}  // namespace warpbook::runner
