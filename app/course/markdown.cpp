#include "course/markdown.hpp"

#include <cmark-gfm.h>

#include <algorithm>
#include <memory>

#include "base/problem.hpp"
#include "text/source_text.hpp"
#include "text/unicode.hpp"

namespace warpbook::course {
namespace {

constexpr std::string_view kTryScheme = "try:";

std::vector<cmark_node*> childrenOf(cmark_node* parent) {
  std::vector<cmark_node*> children;
  for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
       node = cmark_node_next(node)) {
    children.push_back(node);
  }
  return children;
}

bool is(cmark_node* node, cmark_node_type type) {
  return node != nullptr && cmark_node_get_type(node) == type;
}

bool endsInChinese(const RichText& text) {
  return !text.empty() && !text.back().text.empty() &&
         isWrittenWithoutSpaces(characters(text.back().text).back());
}

class Reader {
 public:
  // With no parameters, the text can have no buttons and no questions.
  Reader(Path file, const Parameters* parameters)
      : file_(std::move(file)), parameters_(parameters) {}

  [[nodiscard]] std::vector<StepText> steps() const {
    const std::string text = readSource(file_);
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
        cmark_parse_document(text.data(), text.size(), CMARK_OPT_SMART | CMARK_OPT_VALIDATE_UTF8),
        cmark_node_free);
    std::vector<StepText> steps;
    for (cmark_node* node : childrenOf(document.get())) {
      if (is(node, CMARK_NODE_HEADING) && cmark_node_get_heading_level(node) == 2) {
        steps.push_back({plain(richText(node)), {}, cmark_node_get_start_line(node)});
      } else if (steps.empty()) {
        throw problem(node, "text.before_first_step");
      } else {
        steps.back().blocks.push_back(block(node));
      }
    }
    return steps;
  }

 private:
  Problem problem(cmark_node* node, std::string key, const std::string& detail = "") const {
    return Problem(std::move(key),
                   {file_, std::to_string(cmark_node_get_start_line(node)), detail});
  }

  Problem unsupported(cmark_node* node) const {
    return problem(node, "text.unsupported", cmark_node_get_type_string(node));
  }

  void append(cmark_node* parent, Style style, RichText& text) const {
    const auto add = [&](const std::string& piece, Style pieceStyle) {
      if (text.empty() || text.back().style != pieceStyle) text.push_back({"", pieceStyle});
      text.back().text += piece;
    };
    for (cmark_node* node : childrenOf(parent)) {
      if (is(node, CMARK_NODE_TEXT)) {
        add(cmark_node_get_literal(node), style);
      } else if (is(node, CMARK_NODE_CODE)) {
        add(cmark_node_get_literal(node), Style::Code);
      } else if (is(node, CMARK_NODE_SOFTBREAK)) {
        if (!endsInChinese(text)) add(" ", style);
      } else if (is(node, CMARK_NODE_STRONG) || is(node, CMARK_NODE_EMPH)) {
        append(node, is(node, CMARK_NODE_STRONG) ? Style::Strong : Style::Emphasis, text);
      } else {
        throw unsupported(node);
      }
    }
  }

  RichText richText(cmark_node* node) const {
    RichText text;
    append(node, Style::Plain, text);
    return text;
  }

  Block block(cmark_node* node) const {
    cmark_node* first = cmark_node_first_child(node);
    if (is(node, CMARK_NODE_PARAGRAPH)) {
      if (parameters_ != nullptr && is(first, CMARK_NODE_LINK) && cmark_node_next(first) == nullptr)
        return tryButton(first);
      return Paragraph{richText(node)};
    }
    if (is(node, CMARK_NODE_LIST)) return list(node);
    if (is(node, CMARK_NODE_CODE_BLOCK)) return CodeBlock{cmark_node_get_literal(node)};
    if (parameters_ != nullptr && is(node, CMARK_NODE_BLOCK_QUOTE)) return question(node);
    throw unsupported(node);
  }

  List list(cmark_node* node) const {
    List list{.numbered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST};
    for (cmark_node* item : childrenOf(node)) {
      const std::vector<cmark_node*> parts = childrenOf(item);
      if (parts.size() != 1 || !is(parts[0], CMARK_NODE_PARAGRAPH)) throw unsupported(item);
      list.items.push_back(richText(parts[0]));
    }
    return list;
  }

  TryButton tryButton(cmark_node* link) const {
    const std::string address = cmark_node_get_url(link);
    TryButton button{richText(link), {.line = cmark_node_get_start_line(cmark_node_parent(link))}};
    if (!address.starts_with(kTryScheme) ||
        !parseVerdict(cmark_node_get_title(link), button.experiment)) {
      throw problem(link, "text.bad_try", address);
    }
    try {
      button.experiment.settings = parseSettings(
          *parameters_, split(address.substr(kTryScheme.size()), ','), DeviceKind::Gpu);
    } catch (const Problem&) {
      throw problem(link, "text.bad_try", address);
    }
    return button;
  }

  Question question(cmark_node* quote) const {
    const std::vector<cmark_node*> parts = childrenOf(quote);
    if (parts.size() != 2 || !is(parts[0], CMARK_NODE_PARAGRAPH) ||
        !is(parts[1], CMARK_NODE_LIST)) {
      throw problem(quote, "text.bad_question");
    }
    Question question{richText(parts[0]), {}};
    for (cmark_node* item : childrenOf(parts[1])) {
      question.answers.push_back(answer(item));
    }
    if (std::ranges::count(question.answers, true, &Question::Answer::right) != 1) {
      throw problem(quote, "text.bad_question");
    }
    return question;
  }

  // "[x] The answer", with its explanation as the one item of a list within.
  Question::Answer answer(cmark_node* item) const {
    const std::vector<cmark_node*> parts = childrenOf(item);
    if (parts.size() != 2 || !is(parts[1], CMARK_NODE_LIST))
      throw problem(item, "text.bad_question");
    Question::Answer answer{richText(parts[0]), list(parts[1]).items.front()};
    const std::string box = plain(answer.text).substr(0, 4);
    if (box != "[x] " && box != "[ ] ") throw problem(item, "text.bad_question");
    answer.right = box == "[x] ";
    answer.text.front().text.erase(0, box.size());
    return answer;
  }

  Path file_;
  const Parameters* parameters_;
};

}  // namespace

std::vector<StepText> readSteps(const Path& file, const Parameters& parameters) {
  return Reader(file, &parameters).steps();
}

std::vector<StepText> readSections(const Path& file) { return Reader(file, nullptr).steps(); }

std::string plain(const RichText& text) {
  std::string joined;
  for (const Run& run : text) {
    joined += run.style == Style::Code ? "`" + run.text + "`" : run.text;
  }
  return joined;
}

bool parseVerdict(std::string_view verdict, Experiment& experiment) {
  experiment.passesOnSimulator = verdict.empty() || verdict == "PASS";
  experiment.passesOnGpu = experiment.passesOnSimulator || verdict == "FAIL on the simulator";
  experiment.isRace = verdict == "FAIL unless lucky";
  return experiment.passesOnGpu || experiment.isRace || verdict == "FAIL";
}

}  // namespace warpbook::course
