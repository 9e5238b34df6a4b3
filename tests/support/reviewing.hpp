// The built-in lessons get the review of `warpbook pack check`, and are allowed not even advice.
#pragma once

#include "classroom/pack_check/runs.hpp"
#include "support/support.hpp"

namespace warpbook::testing {

// Empty if there are none.
inline std::string wordsOf(const pack_check::Remarks& remarks) {
  std::string words;
  for (const pack_check::Remark& remark : remarks) {
    words += remark.describe() + "\n" + remark.detail;
  }
  return words;
}

class Reviewer {
 public:
  pack_check::RunSetup on(const report::Device& device) {
    return {layout_, runner_, device, *findDevice("sim"), english(), "en"};
  }

 private:
  Layout layout_ = product();
  runner::Runner runner_{layout_, pack_check::kTimeLimit};
};

}  // namespace warpbook::testing
