#include "simulator/ptx/matrix_moves.hpp"

#include <algorithm>

#include "simulator/ptx/fragments.hpp"

namespace warpbook::simulator::ptx {
namespace {

using Form = Expression::Form;

constexpr const char* kAddress = "%tile address";

Expression named(const std::string& name) { return {.form = Form::Name, .name = name}; }

Expression number(int value) { return {.bits = static_cast<std::uint64_t>(value)}; }

Expression listOf(std::vector<Expression> items) {
  return {.form = Form::List, .items = std::move(items)};
}

class Expansion {
 public:
  Expansion(const Statement& move, Function& function)
      : move_(move),
        function_(function),
        loads_(move.opcode == "ldmatrix" || has("load")),
        address_(move.operands[loads_ ? 1 : 0]),
        registers_(move.operands[loads_ ? 0 : 1].items) {
    for (const std::string& modifier : move.modifiers) {
      if (spaceNamed(modifier)) space_ = {modifier};
    }
  }

  bool ofRows() {
    const std::size_t count = has("x4") ? 4 : (has("x2") ? 2 : 1);
    if (!has("m8n8") || !has("b16") || registers_.size() != count) return false;
    const Expression address = spare(kAddress, kU64);
    for (std::size_t tile = 0; tile < count; ++tile) {
      add(kTileRow, space_, {address, address_, number(8 * static_cast<int>(tile))});
      moveWord(registers_[tile], 0, has("trans"));
    }
    return true;
  }

  bool ofFragment() {
    const std::optional<Fragment> fragment = fragmentMoved();
    if (!fragment) return false;
    const std::size_t own = fragment->registers();
    if (registers_.size() < own) return false;
    const bool byRows = has("row");
    const Expression stride = move_.operands.size() > 2
                                  ? move_.operands[2]
                                  : number(byRows ? fragment->columns : fragment->rows);
    for (std::size_t tile = 0; tile < fragment->tiles.size(); ++tile) {
      const auto [row, column] = fragment->tiles[tile];
      moveTile(*fragment, tile, stride, byRows ? row : column, byRows ? column : row);
    }
    // A fragment of halves has room for 16 of them, and repeats itself if it needs fewer.
    for (std::size_t copy = own; loads_ && copy < registers_.size(); ++copy) {
      add("mov", {"b32"}, {registers_[copy], registers_[copy % own]});
    }
    return true;
  }

 private:
  [[nodiscard]] bool has(const std::string& modifier) const {
    return std::ranges::count(move_.modifiers, modifier) > 0;
  }

  [[nodiscard]] std::optional<Fragment> fragmentMoved() const {
    using Role = Fragment::Role;
    const std::optional<Type> type = typeNamed(move_.modifiers.back());
    const Role role = has("a") ? Role::A : (has("b") ? Role::B : Role::Sum);
    if (!type || type == kPredicate || (role == Role::Sum && type->bytes == 1)) return std::nullopt;
    for (const std::string& modifier : move_.modifiers) {
      for (const Type input : {*type, Type{Kind::Half, 2}}) {
        const std::optional<ProductShape> shape = shapeNamed(modifier, input);
        if (shape && (input == *type || role == Role::Sum)) return Fragment(role, *shape, *type);
      }
    }
    return std::nullopt;
  }

  // Its corner is `line` strides and `along` elements from the start of the matrix.
  void moveTile(const Fragment& fragment, std::size_t tile, const Expression& stride, int line,
                int along) {
    const int bytes = fragment.type.bytes;
    const bool crosses = fragment.runsDown == has("row");  // a lane's run lies across the lines
    const auto locate = [&](int firstLine, bool isAcross) {
      std::vector<std::string> modifiers = space_;
      if (isAcross) modifiers.emplace_back("across");
      add(kTileAddress, modifiers,
          {spare(kAddress, kU64), address_, stride, number(firstLine), number(fragment.run),
           number(bytes)});
    };
    if (bytes == 2 || (bytes == 1 && !crosses)) {
      locate(line, false);
      return moveWord(registers_[tile], along * bytes, crosses);
    }
    std::vector<Expression> run;
    run.reserve(fragment.run);
    for (int element = 0; element < fragment.run; ++element) {
      run.push_back(
          bytes == 1 ? spare("%tile byte " + std::string(1, static_cast<char>('a' + element)), kU32)
                     : registers_[tile * fragment.run + element]);
    }
    for (int element = 0; element < (crosses ? fragment.run : 1); ++element) {
      locate(line + element, crosses);
      access(crosses ? std::vector{run[element]} : run, along * bytes,
             fragment.type.kind == Kind::Float ? move_.modifiers.back()
                                               : "b" + std::to_string(8 * bytes));
    }
    if (bytes == 1) add("mov", {"b32"}, {registers_[tile], listOf(run)});
  }

  // Two elements of 16 bits, or four bytes.
  void moveWord(const Expression& word, int offset, bool transposes) {
    const Expression moved = transposes ? spare("%tile word", kU32) : word;
    if (transposes && !loads_) add(kTileTranspose, {}, {moved, word});
    access({moved}, offset, "b32");
    if (transposes && loads_) add(kTileTranspose, {}, {word, moved});
  }

  void access(const std::vector<Expression>& values, int offset, const std::string& type) {
    std::vector<std::string> modifiers = space_;
    if (values.size() == 2) modifiers.emplace_back("v2");
    modifiers.push_back(type);
    const Expression place{.form = Form::Address, .name = kAddress, .bits = number(offset).bits};
    if (loads_) return add("ld", modifiers, {listOf(values), place});
    add("st", modifiers, {place, listOf(values)});
  }

  Expression spare(const std::string& name, Type type) {
    if (std::ranges::count(function_.variables, name, &Variable::name) == 0)
      function_.variables.push_back({.name = name, .type = type});
    return named(name);
  }

  void add(const std::string& opcode, std::vector<std::string> modifiers,
           std::vector<Expression> operands) {
    function_.statements.push_back({move_.guard, opcode, std::move(modifiers), std::move(operands),
                                    move_.scope, move_.location, move_.ptxLine});
  }

  const Statement& move_;
  Function& function_;
  bool loads_;
  const Expression& address_;
  const std::vector<Expression>& registers_;
  std::vector<std::string> space_;  // empty for generic addresses
};

}  // namespace

bool expandMatrixMove(const Statement& move, Function& function) {
  if (move.operands.size() < 2 || move.modifiers.empty()) return false;
  if (move.opcode == "ldmatrix" || move.opcode == "stmatrix")
    return Expansion(move, function).ofRows();
  return move.opcode == "wmma" && move.modifiers.front() != "mma" &&
         Expansion(move, function).ofFragment();
}

}  // namespace warpbook::simulator::ptx
