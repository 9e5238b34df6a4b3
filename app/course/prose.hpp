// A lesson's text, parsed: steps made of paragraphs, code, experiments and questions.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "course/parameters.hpp"

namespace warpbook::course {

enum class Style { Plain, Strong, Emphasis, Code };

struct Run {
  std::string text;
  Style style = Style::Plain;
};
using RichText = std::vector<Run>;

struct Paragraph {
  RichText text;
};

struct List {
  std::vector<RichText> items;
  bool numbered = false;
};

struct CodeBlock {
  std::string text;
};

// Settings on top of the defaults, with the verdict that the tests hold them to.
struct Experiment {
  Values settings;
  bool passesOnGpu = true;
  bool passesOnSimulator = true;
  bool isRace = false;  // which a GPU may also win
  int line = 0;         // in the file that asks for it

  [[nodiscard]] bool passesOn(DeviceKind device) const {
    return device == DeviceKind::Gpu ? passesOnGpu : passesOnSimulator;
  }
};

struct TryButton {
  RichText label;
  Experiment experiment;
};

struct Question {
  struct Answer {
    RichText text;
    RichText explanation;
    bool right = false;
  };
  RichText text;
  std::vector<Answer> answers;
};

using Block = std::variant<Paragraph, List, CodeBlock, TryButton, Question>;

struct StepText {
  std::string title;
  std::vector<Block> blocks;
  int line = 0;
};

}  // namespace warpbook::course
