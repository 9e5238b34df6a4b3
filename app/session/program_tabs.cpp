#include "session/program_tabs.hpp"

#include <algorithm>

#include "base/problem.hpp"

namespace warpbook::session {
namespace {

constexpr std::size_t kMostRecent = 10;

}  // namespace

ProgramTabs::ProgramTabs(Path data, Messages& messages)
    : data_(std::move(data)), messages_(messages) {
  if (data_.empty()) return;
  const saved::ProgramList list = saved::readProgramList(data_);
  recent_ = list.recent;
  for (const saved::ListedProgram& program : list.open) {
    if (!recent_.empty() && program == recent_.front()) front_ = open_.size();
    open_.push_back({program});
  }
}

void ProgramTabs::open(const OpenProgram& program) {
  const auto isIt = [&](const saved::ListedProgram& each) { return each == program; };
  const std::size_t index = std::ranges::find_if(open_, isIt) - open_.begin();
  if (index == open_.size()) open_.push_back(program);
  bringToFront(index);
}

void ProgramTabs::bringToFront(std::size_t index) {
  front_ = std::min(index, std::max<std::size_t>(open_.size(), 1) - 1);
  remember();
}

void ProgramTabs::closeFront() {
  if (open_.empty()) return;
  open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(front_));
  bringToFront(front_);
}

void ProgramTabs::renameFront(const saved::ListedProgram& renamed) {
  saved::ListedProgram& program = front();
  std::erase(recent_, program);
  program = renamed;
  remember();
}

void ProgramTabs::remember() {
  if (!open_.empty()) {
    const saved::ListedProgram& program = front();
    std::erase(recent_, program);
    recent_.insert(recent_.begin(), program);
    recent_.resize(std::min(recent_.size(), kMostRecent));
  }
  try {
    if (!data_.empty()) saved::writeProgramList(data_, {{open_.begin(), open_.end()}, recent_});
  } catch (const Problem& problem) {
    messages_.warn(problem.phrase());
  }
}

}  // namespace warpbook::session
