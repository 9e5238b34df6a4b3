#include <algorithm>
#include <bit>
#include <cmath>

#include "base/numbers.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/xray/parts.hpp"
#include "ui/xray/tape.hpp"
#include "xray/cells.hpp"
#include "xray/divergence.hpp"
#include "xray/exchanges.hpp"
#include "xray/products.hpp"

namespace warpbook::ui {
namespace {

using xray::kBanks;
using xray::kSectorBytes;

// A button for each of the step's requests, in the colour of its wires.
void drawChoices(const Xray& xray, Box& row, const Strings& say, Requests& asked) {
  const std::vector<const Trace::Request*> requests = requestsInSight(xray);
  if (requests.size() < 2) return;
  const Trace::Request* chosen = chosenRequest(xray);
  const std::size_t count = std::min<std::size_t>(requests.size(), 12);
  Box strip = row.cutRight(px(24) * static_cast<float>(count), px(8));
  for (std::size_t index = 0; index < count; ++index) {
    const Trace::Request& request = *requests[index];
    const Box box{strip.cutLeft(px(21), px(3)).corner, px(21, 20)};
    if (pressable("xray.request." + std::to_string(index), box))
      asked.emplace_back(ask::ChooseAccess{index});
    if (ImGui::IsItemHovered()) {
      tooltip(say(request.act == Trace::Act::Read ? "xray.choose_read" : "xray.choose_write",
                  nameOf(xray.replay().trace().arrays[request.array], say)));
    }
    box.fill(tint(colourOf(xray, request), &request == chosen ? 0.6F : 0.18F), px(4));
    if (&request == chosen) box.outline(colours().text, px(4));
    strong(kTinyType).drawIn(box.corner, box.size, std::to_string(index + 1), 0.5F);
  }
}

void drawVerdict(const Box& row, const std::string& headline, const std::string& detail,
                 bool isGood) {
  const Type type = strong(kBodyType - 1, isGood ? colours().good : colours().bad);
  const float end = drawMarked(row, (isGood ? "✓ " : "! ") + headline, type) + px(10);
  drawMarked({{end, row.corner.y}, {row.end().x - end, row.size.y}}, detail, {kSmallType});
  trace::state("xray.cost", headline);
}

void drawSector(const Box& box, std::uint32_t used, ImU32 colour) {
  constexpr std::uint32_t kWords = kSectorBytes / xray::kWordBytes;
  const float pitch = box.size.x / kWords;
  for (std::uint32_t word = 0; word < kWords; ++word) {
    const Box cell{{std::round(box.corner.x + pitch * static_cast<float>(word)), box.corner.y},
                   {std::floor(pitch) - 1, box.size.y}};
    cell.fill(tint(colours().bad, 0.13F));
    const std::uint32_t bytes = used >> word * xray::kWordBytes & 0xF;
    if (bytes == 0) continue;
    const float quarter = cell.size.x / xray::kWordBytes;
    Box{cell.corner + ImVec2(quarter * static_cast<float>(std::countr_zero(bytes)), 0),
        {quarter * static_cast<float>(std::popcount(bytes)), cell.size.y}}
        .fill(colour);
  }
  Box{box.corner - px(2, 2), box.size + px(3, 4)}.outline(tint(colours().muted, 0.6F), px(3));
}

void drawSectors(const Xray& xray, const Trace::Request& request, const Box& row, Box box,
                 const Strings& say) {
  const Trace::Array& array = xray.replay().trace().arrays[request.array];
  const std::vector<xray::Sector> sectors = xray::sectorsOf(xray.replay(), request);
  const std::int64_t used = xray::bytesUsedBy(xray.replay(), request);
  const std::int64_t moved = kSectorBytes * std::ssize(sectors);
  drawVerdict(row,
              say(sectors.size() == 1 ? "xray.sector" : "xray.sectors",
                  std::to_string(sectors.size()), std::to_string((100 * used + moved / 2) / moved)),
              say("xray.sector_bytes", nameOf(array, say), grouped(moved), grouped(used)),
              sectors.size() <= xray::leastCostOf(xray.replay(), request) + std::size_t{1});

  Box legend = box.cutLeft(px(kRowTitleWidth));
  const ImU32 colour = colourOf(xray, request);
  for (const auto& [key, swatch] :
       {std::pair("xray.used", colour), std::pair("xray.wasted", tint(colours().bad, 0.13F))}) {
    Box line = legend.cutTop(px(18));
    Box{line.cutLeft(px(10), px(5)).corner + px(0, 4), px(10, 10)}.fill(swatch);
    muted(kTinyType).drawIn(line.corner, line.size, say(key));
  }
  const std::size_t across = sectors.size() > 4 ? 8 : 4;
  const std::size_t rows = (sectors.size() + across - 1) / across;
  const ImVec2 pitch(box.size.x / static_cast<float>(across),
                     std::floor(std::min(px(46), box.size.y / static_cast<float>(rows))));
  for (std::size_t index = 0; index < sectors.size(); ++index) {
    const std::size_t line = index / across;
    Box place{box.corner +
                  ImVec2(std::round(pitch.x * static_cast<float>(index % across)),
                         pitch.y * static_cast<float>(line)) +
                  px(2, 2),
              pitch - px(9, 7)};
    const std::string first = xray::subscriptOf(array, xray::cellAt(array, sectors[index].offset));
    if (place.hovered())
      tooltip(say("xray.about_sector", nameOf(array, say) + first,
                  std::to_string(std::popcount(sectors[index].used))));
    if (place.size.y >= px(34)) {
      const Box bar = place.cutTop(place.size.y - px(16), px(3));
      code(kTinyType - 1, colours().muted).drawIn(place.corner, place.size, first);
      place = bar;
    }
    drawSector(place, sectors[index].used, colour);
  }
}

// Beside the last stack, if that is the tallest and there is room.
void drawQueueNote(const std::array<std::vector<xray::BankWord>, kBanks>& banks,
                   std::size_t tallest, Box stacks, const Strings& say) {
  std::uint32_t last = kBanks - 1;
  while (banks[last].empty()) {
    --last;
  }
  stacks.cutLeft(stacks.size.x * static_cast<float>(last + 1) / kBanks, px(6));
  const std::string note = say("xray.queue", std::to_string(tallest), std::to_string(last));
  const Type type{kSmallType, colours().bad};
  if (banks[last].size() == tallest && type.widthOf(note) <= stacks.size.x)
    type.drawIn(stacks.corner, stacks.size, note);
}

void drawBanks(const Xray& xray, const Trace::Request& request, const Box& row, Box box,
               const Strings& say) {
  const Trace::Array& array = xray.replay().trace().arrays[request.array];
  const auto banks = xray::banksOf(xray.replay(), request);
  const std::uint32_t least = xray::leastCostOf(xray.replay(), request);
  const bool conflicts = request.cost > least;
  drawVerdict(row,
              conflicts ? say("xray.conflict", std::to_string((request.cost + least - 1) / least))
                        : say("xray.no_conflict"),
              say(conflicts ? "xray.turns" : (least == 1 ? "xray.one_turn" : "xray.wide_turns"),
                  nameOf(array, say), std::to_string(request.cost)),
              !conflicts);

  const Box title = box.cutLeft(px(kRowTitleWidth));
  const std::size_t tallest =
      std::ranges::max(banks, {}, [](const auto& bank) { return bank.size(); }).size();
  const Box stacks =
      box.cutTop(std::min(box.size.y - px(17), px(22) * static_cast<float>(tallest)), px(1));
  box.size.y = px(16);
  muted(kTinyType).drawIn({title.corner.x, box.corner.y}, {title.size.x, box.size.y},
                          say("xray.bank"));

  const float height = stacks.size.y / static_cast<float>(tallest);
  // A wide access fills its banks in parts, so only for words is a height a turn.
  for (std::size_t turn = 1; turn <= tallest && request.bytes <= xray::kWordBytes; ++turn) {
    if (height < px(12) && turn != 1 && turn != tallest) continue;
    const float middle = stacks.end().y - height * (static_cast<float>(turn) - 0.5F);
    const float top = std::clamp(middle - px(7), stacks.corner.y, stacks.end().y - px(14));
    muted(kTinyType).drawIn({title.corner.x, top}, {title.size.x, px(14)},
                            say("xray.turn", std::to_string(turn)));
  }
  const float pitch = box.size.x / kBanks;
  if (conflicts) drawQueueNote(banks, tallest, stacks, say);
  for (std::uint32_t bank = 0; bank < kBanks; ++bank) {
    const float left = std::round(box.corner.x + pitch * static_cast<float>(bank));
    const Box foot{{left, box.corner.y}, {std::floor(pitch) - px(2), box.size.y}};
    const bool isJammed = conflicts && banks[bank].size() > least;
    foot.fill(isJammed ? colours().bad : tint(colours().muted, banks[bank].empty() ? 0.1F : 0.28F));
    code(kTinyType - 1, isJammed ? colours().card : colours().text)
        .drawIn(foot.corner - px(2, 0), foot.size + px(4, 0), std::to_string(bank), 0.5F);
    for (std::size_t place = 0; place < banks[bank].size(); ++place) {
      const xray::BankWord& word = banks[bank][place];
      const Box cell{{left, stacks.end().y - height * static_cast<float>(place + 1)},
                     {foot.size.x, std::max(1.0F, height - 1)}};
      cell.fill(tint(isJammed && place >= least ? colours().bad : colourOf(xray, request),
                     height < px(12) ? 0.8F : 0.42F));
      const std::string lane = std::to_string(std::countr_zero(word.lanes));
      const int sharers = std::popcount(word.lanes);
      if (height >= px(12))
        code(kTinyType - 1)
            .drawIn(cell.corner - px(2, 0), cell.size + px(4, 0),
                    sharers > 1 ? "×" + std::to_string(sharers) : lane, 0.5F);
      if (!cell.hovered()) continue;
      tooltip(say(sharers > 1 ? "xray.about_shared_word" : "xray.about_word",
                  nameOf(array, say) + xray::subscriptOf(array, xray::cellAt(array, word.offset)),
                  std::to_string(bank), sharers > 1 ? std::to_string(sharers) : lane));
    }
  }
}

// In place of a cost: what else the step has to teach.
std::string remarkOn(const Xray& xray, const Strings& say) {
  const xray::Replay& replay = xray.replay();
  const Trace::Turn& turn = replay.trace().turn(replay.step(), xray.warp());
  if (replay.step() == 0) return say("xray.remark.start");
  if (replay.step() == replay.lastStep() && replay.trace().ending == Trace::Ending::Finished)
    return say("xray.remark.end");
  if (replay.trace().steps[replay.step()].passesBarrier) return say("xray.remark.barrier");
  if (xray::productOf(replay, xray.warp())) return say("xray.remark.product");
  if (const Trace::Exchange* exchange = xray::exchangeOf(replay, xray.warp()))
    return say(exchange->kind == Trace::Exchange::Kind::Shuffle ? "xray.remark.shuffle"
                                                                : "xray.remark.vote");
  if (turn.atBarrier != 0) return say("xray.remark.waiting");
  if (turn.divergentBranches > 0) {
    const bool runsBothWays = std::ranges::any_of(replay.trace().splits, [&](const auto& split) {
      return split.step == replay.step() && split.warp == xray.warp() && xray::isTwoSided(split);
    });
    return say(runsBothWays ? "xray.remark.diverges" : "xray.remark.some_sit_out");
  }
  if (turn.active == 0) return say(turn.live == 0 ? "xray.remark.finished" : "xray.remark.skips");
  return say("xray.remark.no_memory");
}

}  // namespace

void drawCost(const Xray& xray, Box box, const Strings& say, Requests& asked) {
  const Trace::Request* request = chosenRequest(xray);
  if (request == nullptr) {
    Paragraph(marked(remarkOn(xray, say)), muted(kBodyType - 1), box.size.x).draw(box.corner);
    return;
  }
  Box row = box.cutTop(px(20), px(6));
  drawChoices(xray, row, say, asked);
  const Trace::Array& array = xray.replay().trace().arrays[request->array];
  if (array.space == Trace::Space::Global) return drawSectors(xray, *request, row, box, say);
  if (array.space == Trace::Space::Shared) return drawBanks(xray, *request, row, box, say);
  const std::uint32_t addresses = xray::bytesUsedBy(xray.replay(), *request) / request->bytes;
  drawVerdict(row,
              say(addresses == 1 ? "xray.broadcast" : "xray.addresses", std::to_string(addresses)),
              say("xray.about_constant", nameOf(array, say)), addresses == 1);
}

}  // namespace warpbook::ui
