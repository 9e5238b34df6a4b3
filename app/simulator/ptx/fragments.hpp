// How the elements of a small matrix are spread over the registers of a warp, for the tensor cores.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

// A is m × k, B is k × n, and C and D are m × n.
struct ProductShape {
  int m = 0;
  int n = 0;
  int k = 0;
};

// Of a text such as "m16n8k16". Nothing unless the simulator has that shape for that type of A.
std::optional<ProductShape> shapeNamed(std::string_view name, Type input);

// A matrix is cut into tiles. In each, a group of four lanes holds one line of it, and each of them
// a run of neighbouring elements.
struct Fragment {
  enum class Role : std::uint8_t { A, B, Sum };

  struct Place {
    int row = 0;
    int column = 0;
  };

  Fragment(Role role, ProductShape shape, Type ofElements);

  [[nodiscard]] int elements() const { return static_cast<int>(tiles.size()) * run; }
  [[nodiscard]] int elementsInARegister() const { return type.bytes < 4 ? 4 / type.bytes : 1; }
  [[nodiscard]] int registers() const { return elements() / elementsInARegister(); }
  [[nodiscard]] Place placeOf(int lane, int element) const;

  Type type;
  int rows = 0;
  int columns = 0;
  int run = 1;
  bool runsDown = false;     // its lines are columns
  std::vector<Place> tiles;  // their corners, in the order of a lane's elements
  // For each element of a lane and then each lane: row * columns + column.
  std::vector<std::uint16_t> indices;
};

// One mma or wmma.mma.
struct MatrixProduct {
  Fragment a;
  Fragment b;
  Fragment c;
  Fragment d;
  int termsAtOnce = 0;           // the card adds so many products before it rounds
  std::vector<Operand> results;  // the registers of D
  std::vector<Operand> sources;  // those of A, B and C

  [[nodiscard]] std::span<const Operand> ofA() const {
    return std::span(sources).first(a.registers());
  }
  [[nodiscard]] std::span<const Operand> ofB() const {
    return std::span(sources).subspan(a.registers(), b.registers());
  }
  [[nodiscard]] std::span<const Operand> ofC() const {
    return std::span(sources).last(c.registers());
  }
  [[nodiscard]] int multiplyAdds() const { return a.rows * b.columns * a.columns; }
};

}  // namespace warpbook::simulator
