// Compiles what the reader is typing whenever they pause, and runs none of it.
#pragma once

#include <chrono>
#include <functional>

#include "diagnosis/build_advice.hpp"
#include "editing/document.hpp"
#include "session/backend.hpp"

namespace warpbook::session {

// The compiler's errors in one text of a document.
struct Proof {
  const editing::Document* document = nullptr;
  std::string text;
  std::vector<diagnosis::Remark> errors;
};

class Proofreader {
 public:
  static constexpr Milliseconds kPause{800};

  struct Subject {
    const editing::Document* document = nullptr;  // null if none is in sight
    std::string name;                             // by which the compiler knows it
    std::function<ProofOrder()> order;            // may throw Problem
    bool wasRun = false;                          // a run has had this very text, or has it now
  };

  explicit Proofreader(Backend& backend) : backend_(backend) {}

  // Call in each frame. Returns whether the proof has changed.
  bool follow(const Subject& subject, std::chrono::steady_clock::time_point now);

  // Null unless the document's text is newer than its last run, and has been compiled since.
  [[nodiscard]] const Proof* proofOf(const editing::Document* document) const {
    return document != nullptr && proof_.document == document ? &proof_ : nullptr;
  }
  [[nodiscard]] bool isBusy() const { return due_ || work_; }

 private:
  Backend& backend_;
  const editing::Document* document_ = nullptr;
  int revision_ = 0;
  std::optional<std::chrono::steady_clock::time_point> due_;
  Work<std::string> work_;
  std::optional<std::string> compiling_;  // the text; nothing if the work was given up
  Proof proof_;
};

}  // namespace warpbook::session
