// However a warp splits and meets again, each thread gets what it would get running alone.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "simulator/bench.hpp"
#include "simulator/properties/random.hpp"

namespace warpbook::simulator {
namespace {

// A function's variables, which are %v0 to %v2 and %depth in its PTX.
struct ExpectedCall {
  std::array<std::uint32_t, 3> values{};
  std::uint32_t depth = 0;  // of recursion that is still allowed
};

enum class Ending { Next, Break, Continue, Return };

// The same statements twice: for the simulator, and for one thread on the host.
struct Code {
  std::string ptx;
  std::function<Ending(ExpectedCall&)> run;
};

std::uint32_t resultOf(const Code& body, std::uint32_t argument, std::uint32_t depth) {
  ExpectedCall frame{{argument, argument * 7 + 1, argument / 8}, depth};
  body.run(frame);
  return frame.values[0] ^ frame.values[1] ^ frame.values[2];
}

class Generator {
 public:
  static constexpr int kFunctions = 3;

  explicit Generator(std::uint32_t seed) : random_(seed) {
    for (current_ = 0; current_ < kFunctions; ++current_) {
      bodies_[current_] = sequence(3, 0);
    }
  }

  [[nodiscard]] std::uint32_t evaluate(std::uint32_t thread) const {
    return resultOf(bodies_.back(), thread, 1);
  }

  [[nodiscard]] std::string module() const {
    std::string functions;
    for (int index = 0; index < kFunctions; ++index) {
      functions += fmt::format(R"(
          .func (.param .b32 result) function{}(.param .b32 first, .param .b32 second) {{
          .reg .pred %p;
          .reg .b32 %v<3>, %turns<{}>, %depth, %t;
          ld.param.b32 %v0, [first];
          ld.param.b32 %depth, [second];
          mad.lo.u32 %v1, %v0, 7, 1;
          shr.u32 %v2, %v0, 3;
          {}
          finish:
          xor.b32 %t, %v0, %v1;
          xor.b32 %t, %t, %v2;
          st.param.b32 [result], %t;
          ret;
          }})",
                               index, labels_ + 1, bodies_[index].ptx);
    }
    return kernelOf(callText(kFunctions - 1, "%thread", "1", "%r0") + "st.global.u32 [%own], %r0;",
                    functions);
  }

 private:
  struct Condition {
    std::string ptx;  // sets %p
    std::function<bool(const ExpectedCall&)> holds;
  };

  static std::string callText(int callee, const std::string& argument, const std::string& depth,
                              const std::string& result) {
    return fmt::format(
        "{{ .param .b32 a; .param .b32 b; .param .b32 r; st.param.b32 [a], {}; "
        "st.param.b32 [b], {}; call (r), function{}, (a, b); ld.param.b32 {}, [r]; }}\n",
        argument, depth, callee, result);
  }

  // The low bits of a value at first tell lanes apart, and the high ones warps.
  Condition condition() {
    const std::uint32_t variable = random_.below(3);
    const auto mask = random_.among<std::uint32_t>({0, 1, 3, 4, 6, 16, 31, 32, 0x100});
    return {fmt::format("and.b32 %t, %v{}, {}; setp.eq.u32 %p, %t, 0;\n", variable, mask),
            [=](const ExpectedCall& frame) { return (frame.values[variable] & mask) == 0; }};
  }

  Code assignment() {
    const std::uint32_t target = random_.below(3);
    const std::uint32_t other = random_.below(3);
    const std::uint32_t factor = random_.below(1000) | 1;
    const std::uint32_t added = random_.below(1000);
    return {fmt::format("shr.u32 %t, %v{1}, 2; mad.lo.u32 %t, %v{0}, {2}, %t; "
                        "add.u32 %v{0}, %t, {3};\n",
                        target, other, factor, added),
            [=](ExpectedCall& frame) {
              frame.values[target] =
                  frame.values[target] * factor + frame.values[other] / 4 + added;
              return Ending::Next;
            }};
  }

  Code jump(int loop) {
    const Condition when = condition();
    const Ending ending = loop == 0
                              ? Ending::Return
                              : random_.among({Ending::Break, Ending::Continue, Ending::Return});
    const std::string label = ending == Ending::Return  ? "finish"
                              : ending == Ending::Break ? fmt::format("end{}", loop)
                                                        : fmt::format("again{}", loop);
    return {when.ptx + "@!%p bra " + label + ";\n",
            [=](ExpectedCall& frame) { return when.holds(frame) ? Ending::Next : ending; }};
  }

  // The second layout has its arms before the test, as a compiler may place cold code.
  Code choice(int nesting, int loop) {
    const Condition when = condition();
    const Code yes = sequence(nesting, loop);
    const Code no = sequence(nesting, loop);
    const char* layout =
        random_.oneIn(3) ? "bra test{0};\nyes{0}: {2}bra end{0};\ntest{0}: {1}@%p bra yes{0};\n{3}"
                         : "{1}@!%p bra no{0};\n{2}bra end{0};\nno{0}: {3}";
    const int label = ++labels_;
    return {fmt::format(fmt::runtime(layout), label, when.ptx, yes.ptx, no.ptx) +
                fmt::format("end{}:\n", label),
            [=](ExpectedCall& frame) { return (when.holds(frame) ? yes : no).run(frame); }};
  }

  // The last two of its four cases share their code.
  Code table(int nesting, int loop) {
    const std::uint32_t variable = random_.below(3);
    const std::array cases{sequence(nesting, loop), sequence(nesting, loop), sequence(0, loop)};
    return {fmt::format("table{0}: .branchtargets a{0}, b{0}, c{0}, c{0};\n"
                        "and.b32 %t, %v{1}, 3; brx.idx %t, table{0};\n"
                        "a{0}: {2}bra end{0};\nb{0}: {3}bra end{0};\nc{0}: {4}end{0}:\n",
                        ++labels_, variable, cases[0].ptx, cases[1].ptx, cases[2].ptx),
            [=](ExpectedCall& frame) {
              return cases[std::min(frame.values[variable] & 3, 2U)].run(frame);
            }};
  }

  Code repetition(int nesting) {
    const int label = ++labels_;
    const std::uint32_t variable = random_.below(3);
    const Code body = sequence(nesting, label);
    return {fmt::format("and.b32 %turns{0}, %v{1}, 3;\n"
                        "again{0}: setp.eq.u32 %p, %turns{0}, 0; @%p bra end{0};\n"
                        "sub.u32 %turns{0}, %turns{0}, 1;\n{2}bra again{0};\nend{0}:\n",
                        label, variable, body.ptx),
            [=](ExpectedCall& frame) {
              for (std::uint32_t turns = frame.values[variable] & 3; turns > 0; --turns) {
                const Ending ending = body.run(frame);
                if (ending == Ending::Return) return ending;
                if (ending == Ending::Break) break;
              }
              return Ending::Next;
            }};
  }

  // Of an earlier function, or of the current one while its depth lasts.
  Code call() {
    const int callee = static_cast<int>(random_.below(current_ + 1));
    const std::uint32_t descent = callee == current_ ? 1 : 0;
    const std::uint32_t from = random_.below(3);
    const std::uint32_t to = random_.below(3);
    return {fmt::format("setp.lt.u32 %p, %depth, {1}; @%p bra end{0}; sub.u32 %t, %depth, {1};\n"
                        "{2}end{0}:\n",
                        ++labels_, descent,
                        callText(callee, fmt::format("%v{}", from), "%t", fmt::format("%v{}", to))),
            [=, this](ExpectedCall& frame) {
              if (frame.depth < descent) return Ending::Next;
              frame.values[to] =
                  resultOf(bodies_[callee], frame.values[from], frame.depth - descent);
              return Ending::Next;
            }};
  }

  // `loop` is the label of the innermost one around it, or 0.
  Code statement(int nesting, int loop) {
    const std::uint32_t kind = random_.below(nesting > 0 ? 12 : 6);
    if (kind < 4) return assignment();
    if (kind == 4) return jump(loop);
    if (kind == 5) return call();
    if (kind < 9) return choice(nesting - 1, loop);
    if (kind == 9) return table(nesting - 1, loop);
    return repetition(nesting - 1);
  }

  Code sequence(int nesting, int loop) {
    std::vector<std::function<Ending(ExpectedCall&)>> steps;
    std::string ptx;
    for (std::uint32_t count = 1 + random_.below(3); count > 0; --count) {
      Code step = statement(nesting, loop);
      ptx += step.ptx;
      steps.push_back(std::move(step.run));
    }
    return {ptx, [steps = std::move(steps)](ExpectedCall& frame) {
              for (const auto& step : steps) {
                if (const Ending ending = step(frame); ending != Ending::Next) return ending;
              }
              return Ending::Next;
            }};
  }

  Random random_;
  std::array<Code, kFunctions> bodies_;
  int current_ = 0;
  int labels_ = 0;
};

TEST(RandomControlFlow, GivesEachThreadItsOwnResult) {
  constexpr std::uint32_t kThreads = 75;
  Bench bench;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    const Generator generator(seed);
    const std::uint64_t words = bench.upload(Words(kThreads));
    Launch launch = bench.prepare(generator.module(), "test", {words});
    launch.block = {kThreads, 1, 1};
    ASSERT_FALSE(run(launch).fault) << "seed " << seed << generator.module();
    ASSERT_EQ(bench.download<std::uint32_t>(words),
              wordsOf(kThreads, [&](std::uint32_t thread) { return generator.evaluate(thread); }))
        << "seed " << seed << generator.module();
  }
}

}  // namespace
}  // namespace warpbook::simulator
