// The built-in lessons get the review of `warpbook pack check`, and are allowed not even advice.
#pragma once

#include "review/runs.hpp"
#include "support/support.hpp"

namespace warpbook::testing {

// Empty if there are none.
inline std::string wordsOf(const review::Remarks& remarks) {
  std::string words;
  for (const review::Remark& remark : remarks) {
    words += remark.describe() + "\n" + remark.detail;
  }
  return words;
}

class Reviewer {
 public:
  review::Bench on(const report::Device& device) {
    return {layout_, runner_, device, *findDevice("sim"), english(), "en"};
  }

 private:
  Layout layout_ = product();
  runner::Runner runner_{layout_, review::kTimeLimit};
};

}  // namespace warpbook::testing
