// The warnings and the news above the page. The first is shown until it is dismissed.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "report/phrase.hpp"

namespace warpbook::session {

struct Message {
  report::Phrase text;
  bool isWarning = true;

  bool operator==(const Message&) const = default;
};

class Messages {
 public:
  // `wake` asks for a new frame, since a message may come after this one was drawn.
  explicit Messages(std::function<void()> wake) : wake_(std::move(wake)) {}

  // Null if there is none.
  [[nodiscard]] const Message* first() const { return all_.empty() ? nullptr : &all_.front(); }
  void dismissFirst() {
    if (!all_.empty()) all_.erase(all_.begin());
  }

  // Behind the others, unless it is there already.
  void warn(const report::Phrase& warning) {
    if (std::ranges::count(all_, Message{warning}) == 0) all_.push_back({warning});
    wake_();
  }
  void warnFirst(const report::Phrase& warning) { all_.insert(all_.begin(), {warning}); }
  void withdraw(const report::Phrase& warning) { std::erase(all_, Message{warning}); }

  // In front of the warnings, and in place of any older news.
  void tell(const report::Phrase& news) {
    withdrawNews();
    all_.insert(all_.begin(), {news, false});
    wake_();
  }
  void withdrawNews() {
    std::erase_if(all_, [](const Message& message) { return !message.isWarning; });
  }

 private:
  std::function<void()> wake_;
  std::vector<Message> all_;
};

}  // namespace warpbook::session
