// The row of the chosen warp's lanes, and rows with a value for each of them.
#pragma once

#include "ui/xray/tape.hpp"
#include "xray/products.hpp"

namespace warpbook::ui {

inline constexpr float kLaneHeight = 24;

class Lanes {
 public:
  Lanes(const Xray& xray, Box row);

  [[nodiscard]] float pitch() const { return pitch_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

  [[nodiscard]] Box boxOf(std::uint32_t lane) const;
  // The lane's place in another row.
  [[nodiscard]] Box boxOf(std::uint32_t lane, const Box& row) const;
  // Where a wire meets it.
  [[nodiscard]] ImVec2 edgeOf(std::uint32_t lane, xray::Way way) const;

  void draw(const Xray& xray, const Strings& say, Requests& asked) const;

 private:
  Box title_;
  Box row_;
  std::uint32_t count_ = 0;
  float pitch_ = 0;
};

// An arrow that points down. The chosen lane's stands out.
void drawWire(ImVec2 from, ImVec2 to, ImU32 colour, bool isChosen);

// Under the lanes: a variable that the step has set, of which each lane has its own.
void drawVariable(const Xray& xray, std::uint32_t variable, const Lanes& lanes, Box box,
                  const Strings& say);

// In place of reads and writes: the values that go from lane to lane in a shuffle or a vote.
void drawExchange(const Xray& xray, const Trace::Exchange& exchange, Box box, const Strings& say,
                  Requests& asked);

// In place of reads and writes: the matrices of a product, with the chosen lane's elements lit.
void drawProduct(const Xray& xray, const xray::Product& product, Box box, const Strings& say,
                 Requests& asked);

}  // namespace warpbook::ui
