#include "simulator/ptx/decode.hpp"

#include <algorithm>
#include <filesystem>

#include "simulator/ptx/watches.hpp"

namespace warpbook::simulator::ptx {
namespace {

// The opcodes of the PTX reference that have no rule here. Any other word is a mistake.
constexpr std::string_view kOtherOpcodes =
    " alloca applypriority brkpt clusterlaunchcontrol createpolicy discard elect getctarank istypep"
    " ldmatrix mapa multimem pmevent setmaxnreg stackrestore stacksave stmatrix suq sured tcgen05"
    " tensormap txq wgmma ";

bool isToolkitHeader(std::string_view path) {
  // `warpbook check` compiles a copy of the student's files, wherever they came from.
  if (path.find("/student-sources/") != path.npos) return false;
  static constexpr std::string_view kMarks[] = {"/targets/x86_64-linux/", "/bin/../",
                                                "/usr/include/",          "/include/c++/",
                                                "/usr/local/cuda",        "__nv_"};
  return std::ranges::any_of(kMarks, [&](auto mark) { return path.find(mark) != path.npos; });
}

// Numbers the source lines of a kernel.
class Lines {
 public:
  Lines(const Module& module, Kernel& kernel) : module_(module), kernel_(kernel) {}

  // atomicAdd and its kin are inlined from NVIDIA's headers. The student wants the line that
  // called.
  std::uint32_t of(int index) {
    while (index >= 0) {
      const Location& location = module_.locations[index];
      index = location.inlinedAt;
      const std::uint32_t line = numberOf(location);
      if (kernel_.lines[line].isStudents || index < 0) return line;
    }
    return 0;
  }

 private:
  std::uint32_t numberOf(const Location& location) {
    const auto file = module_.files.find(location.file);
    if (file == module_.files.end() || location.line == 0) return 0;
    const auto [found, isNew] = numbers_.try_emplace(
        {location.file, location.line}, static_cast<std::uint32_t>(kernel_.lines.size()));
    if (isNew) {
      kernel_.lines.push_back(
          {{std::filesystem::path(file->second).lexically_normal(), location.line},
           !isToolkitHeader(file->second),
           location.file});
    }
    return found->second;
  }

  const Module& module_;
  Kernel& kernel_;
  std::map<std::pair<int, int>, std::uint32_t> numbers_;
};

Instruction decodeStatement(const Statement& statement, Symbols& symbols,
                            const InstructionSet& instructions, Origin& origin) {
  Decoder decoder(statement, symbols);
  origin.spelling = decoder.spelling();
  try {
    if (const auto rule = instructions.find(statement.opcode); rule != instructions.end()) {
      rule->second(decoder);
      decoder.refuseLeftovers();
      return decoder.instruction;
    }
    if (kOtherOpcodes.find(' ' + statement.opcode + ' ') == kOtherOpcodes.npos) {
      decoder.fail("unknown instruction");
    }
  } catch (const Unsupported& unsupported) {
    origin.spelling = unsupported.what();
  }
  return {.guard = decoder.instruction.guard, .flow = Flow::Unsupported};
}

bool takesLocalAddress(const Statement& statement) {
  const std::vector<Expression>& operands = statement.operands;
  return statement.opcode == "add" && statement.modifiers == std::vector<std::string>{"u64"} &&
         operands.size() == 3 && operands[1].name == "%SP" &&
         operands[2].form == Expression::Form::Integer;
}

std::vector<Instruction> decodeRoutine(Layout& layout, std::uint32_t routine, Lines& lines,
                                       const InstructionSet& instructions) {
  std::vector<Origin>& origins = layout.kernel.origins;
  std::vector<Instruction> code;
  const auto add = [&](Instruction instruction, Origin origin) {
    instruction.origin = static_cast<std::uint32_t>(origins.size());
    code.push_back(instruction);
    origins.push_back(std::move(origin));
  };
  Symbols symbols(layout, routine);
  std::uint32_t line = 0;
  for (const Statement& statement : layout.functions[routine]->statements) {
    // The optimiser gives line 0 to code that it has merged. The line before is the best guess.
    if (const std::uint32_t own = lines.of(statement.location)) line = own;
    Origin origin{.ptxLine = statement.ptxLine, .line = line};
    std::optional<Statement> tagged;
    if (takesLocalAddress(statement)) {
      tagged = statement;
      tagged->operands[2].bits = symbols.stepIntoDepot(statement.operands[2].bits);
    }
    const Instruction instruction =
        decodeStatement(tagged ? *tagged : statement, symbols, instructions, origin);
    add(instruction, std::move(origin));
  }
  add({.flow = symbols.inKernel() ? Flow::Exit : Flow::Return}, {.spelling = "ret"});
  for (const std::uint32_t statement : layout.functions[routine]->notUnrolled) {
    code[std::min<std::size_t>(statement, code.size() - 1)].mayBeUnrolled = false;
  }
  addWatches(symbols, routine, code);
  return code;
}

}  // namespace

Kernel decode(const Catalogue& catalogue, const Function& entry, const InstructionSet& instructions,
              void (*arrange)(std::vector<Instruction>& code)) {
  Kernel kernel{.name = entry.name,
                .maxThreads = entry.maxThreads,
                .requiredBlock = entry.requiredBlock,
                .unsupported = entry.unsupported,
                .isUnoptimised = catalogue.module.isUnoptimised};
  Layout layout(catalogue, entry, kernel);
  Lines lines(catalogue.module, kernel);
  for (std::uint32_t routine = 0; routine < layout.functions.size(); ++routine) {
    std::vector<Instruction> code = decodeRoutine(layout, routine, lines, instructions);
    arrange(code);
    const auto begin = static_cast<std::uint32_t>(kernel.code.size());
    for (Instruction& instruction : code) {
      if (instruction.flow == Flow::Branch) instruction.target += begin;
      kernel.code.push_back(instruction);
    }
    kernel.routines[routine].begin = begin;
    kernel.routines[routine].end = static_cast<std::uint32_t>(kernel.code.size());
  }
  layout.placeDynamicShared();
  return kernel;
}

}  // namespace warpbook::simulator::ptx
