#include "session/proofreader.hpp"

#include <utility>

#include "base/problem.hpp"

namespace warpbook::session {
namespace {

// Later errors mostly follow from the first ones.
constexpr std::size_t kMostErrorsShown = 3;

std::vector<diagnosis::Remark> firstErrorsIn(const std::string& output, const std::string& name) {
  std::vector<diagnosis::Remark> errors = diagnosis::remarksIn(output, {{name}});
  std::erase_if(errors, [](const diagnosis::Remark& remark) { return !remark.isError; });
  errors.resize(std::min(errors.size(), kMostErrorsShown));
  return errors;
}

}  // namespace

bool Proofreader::follow(const Subject& subject, std::chrono::steady_clock::time_point now) {
  const int revision = subject.document != nullptr ? subject.document->revision() : 0;
  const bool hasTurned = std::exchange(document_, subject.document) != subject.document;
  const bool wasTyped = std::exchange(revision_, revision) != revision && !hasTurned;
  if (wasTyped) due_ = now + kPause;
  // Waiting here for the compiler to end would be felt in the typing.
  if (work_ && (wasTyped || hasTurned)) work_->giveUp();
  if (wasTyped || hasTurned || subject.wasRun) compiling_.reset();
  if (hasTurned || subject.wasRun) {
    due_.reset();
    proof_ = {};
  }

  bool hasChanged = false;
  if (work_ && work_->result() != nullptr) {
    hasChanged = compiling_.has_value();
    if (compiling_)
      proof_ = {document_, *compiling_, firstErrorsIn(*work_->result(), subject.name)};
    work_.reset();
  }
  if (work_ || !due_ || now < *due_) return hasChanged;
  due_.reset();
  try {
    work_ = backend_.proofread(subject.order());
    compiling_ = document_->text();
  } catch (const Problem&) {
    proof_ = {};  // a run says what is wrong, such as an answer that is too large
  }
  return hasChanged;
}

}  // namespace warpbook::session
