// The programs that are open in the Playground, which of them is in front, and the recent ones.
#pragma once

#include "saved/program_list.hpp"
#include "session/messages.hpp"
#include "session/requests.hpp"

namespace warpbook::session {

struct OpenProgram : saved::ListedProgram {
  ProgramFields fields;
};

class ProgramTabs {
 public:
  // Those of the last sitting are open again. With no `data` folder, nothing is remembered.
  ProgramTabs(Path data, Messages& messages);

  [[nodiscard]] const std::vector<OpenProgram>& all() const { return open_; }
  [[nodiscard]] const std::vector<saved::ListedProgram>& recent() const { return recent_; }
  [[nodiscard]] std::size_t frontIndex() const { return front_; }
  // It has no files if none is open.
  [[nodiscard]] OpenProgram& front() { return open_.empty() ? none_ : open_[front_]; }
  [[nodiscard]] const OpenProgram& front() const { return open_.empty() ? none_ : open_[front_]; }

  // Brings it to the front. One that is open already keeps its fields.
  void open(const OpenProgram& program);
  void bringToFront(std::size_t index);
  void closeFront();
  void renameFront(const saved::ListedProgram& renamed);

 private:
  void remember();

  Path data_;
  Messages& messages_;
  std::vector<OpenProgram> open_;
  std::vector<saved::ListedProgram> recent_;
  std::size_t front_ = 0;
  OpenProgram none_;
};

}  // namespace warpbook::session
