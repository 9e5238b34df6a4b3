// A case that is run again would print everything again. Its output matters only if it fails.
#pragma once

namespace kit::detail {

// While one lives, what is printed to stdout is held back. It is dropped unless it is kept.
class HeldOutput {
 public:
  HeldOutput();
  ~HeldOutput();
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;

  void keep() { isKept_ = true; }

 private:
  int held_;
  int original_;
  bool isKept_ = false;
};

}  // namespace kit::detail
