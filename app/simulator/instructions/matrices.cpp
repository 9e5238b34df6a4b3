// The instructions of the tensor cores, which a whole warp carries out together. Their loads and
// stores are taken apart first: see ptx/matrix_moves.hpp.
#include "simulator/instructions/collective.hpp"
#include "simulator/instructions/instructions.hpp"
#include "simulator/instructions/tensor_arithmetic.hpp"
#include "simulator/machine/block.hpp"
#include "simulator/machine/rows.hpp"
#include "simulator/ptx/matrix_moves.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kRowAlignment = 16;

void requireWholeWarp(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (lanes == kAllLanes) return;
  throw faultOf(FaultKind::StuckInWarp, warp, firstLane(lanes), instruction, "matrix_needs_warp",
                {std::to_string(std::popcount(lanes))});
}

Row<std::uint64_t> addressesIn(const Warp& warp, const Instruction& instruction) {
  Row<std::uint64_t> addresses;
  const Operand row = instruction.sources[0];
  if (row.cellBytes == 8) {
    addresses = warp.row<std::uint64_t>(row);
  } else {
    std::ranges::copy(warp.row<std::uint32_t>(row), addresses.begin());
  }
  for (std::uint64_t& address : addresses) {
    address += instruction.displacement;
  }
  return addresses;
}

// See kTileAddress. With a mode of 1, a lane's elements lie in different lines of the matrix.
WARPBOOK_VECTORISED void locateTile(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  requireWholeWarp(warp, instruction, lanes);
  Row<std::uint64_t> addresses = addressesIn(warp, instruction);
  const Row<std::uint32_t>& strides = warp.row<std::uint32_t>(instruction.sources[1]);
  std::uint64_t differences = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    differences |= (addresses[lane] ^ addresses[0]) | (strides[lane] ^ strides[0]);
  }
  if (differences != 0)
    throw faultOf(FaultKind::StuckInWarp, warp, 0, instruction, "matrix_not_same");
  const auto number = [&](int source) {
    return warp.row<std::uint32_t>(instruction.sources[source])[0];
  };
  const std::uint32_t bytes = number(4);
  const std::uint64_t lineBytes = std::uint64_t{strides[0]} * bytes;
  if (lineBytes % kRowAlignment != 0) {
    throw faultOf(FaultKind::Misaligned, warp, 0, instruction, "matrix_stride",
                  {std::to_string(strides[0]), std::to_string(kRowAlignment / bytes)});
  }
  if (addresses[0] % kRowAlignment != 0)
    throw faultOf(FaultKind::Misaligned, warp, 0, instruction, "matrix_start");
  const std::uint64_t start = addresses[0] + number(2) * lineBytes;
  const std::uint64_t forGroup = instruction.mode == 1 ? bytes : lineBytes;
  const std::uint64_t forLane = number(3) * (instruction.mode == 1 ? lineBytes : bytes);
  for (int group = 0; group < kLanes / 4; ++group) {
    for (int lane = 0; lane < 4; ++lane) {
      addresses[4 * group + lane] = start + group * forGroup + lane * forLane;
    }
  }
  writeRow(warp, instruction.results[0], addresses, lanes);
}

// See kTileRow. Eight lanes give a row each, and four lanes share each row.
void locateRows(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  requireWholeWarp(warp, instruction, lanes);
  const Row<std::uint64_t> rows = addressesIn(warp, instruction);
  const auto first = static_cast<int>(warp.bits(instruction.sources[1], 0));
  for (int lane = 0; lane < kLanes; ++lane) {
    const int giver = first + lane / 4;
    if (rows[giver] % kRowAlignment != 0)
      throw faultOf(FaultKind::Misaligned, warp, giver, instruction, "matrix_row");
    warp.row<std::uint64_t>(instruction.results[0])[lane] =
        rows[giver] + std::uint64_t{4} * (lane % 4);
  }
}

void transposeTile(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  requireWholeWarp(warp, instruction, lanes);
  const Row<std::uint32_t> before = warp.row<std::uint32_t>(instruction.sources[0]);
  for (int lane = 0; lane < kLanes; ++lane) {
    const auto halfOf = [&](int half) {
      return before[transposedFrom(lane, half)] >> lane / 4 % 2 * 16 & 0xFFFF;
    };
    warp.row<std::uint32_t>(instruction.results[0])[lane] = halfOf(0) | halfOf(1) << 16;
  }
}

void multiply(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  requireWholeWarp(warp, instruction, lanes);
  multiplyMatrices(warp, *instruction.product, instruction.saturates);
}

void makeCollective(Decoder& decoder, Handler handler) {
  decoder.addSource(decoder.symbols().constantRow(kAllLanes, kU32));
  decoder.instruction.flow = Flow::Collective;
  decoder.instruction.handler = handler;
}

void decodeLocating(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  instruction.mode = decoder.take("across") ? 1 : 0;
  instruction.space = decoder.takeSpace();
  decoder.addResult(decoder.operand(0), kU64);
  decoder.addAddress(decoder.operand(1));
  instruction.touchesMemory = false;
  for (std::size_t operand = 2; operand < decoder.operandCount(); ++operand) {
    decoder.addSource(decoder.operand(operand), kU32);
  }
  makeCollective(decoder, decoder.opcode() == ptx::kTileRow ? locateRows : locateTile);
}

void decodeTranspose(Decoder& decoder) {
  for (const std::string_view modifier : {"sync", "aligned", "m8n8", "trans", "b16"}) {
    decoder.take(modifier);
  }
  decoder.addOperands(kU32, {kU32});
  makeCollective(decoder, transposeTile);
}

// wmma names only the types of D and C if A and B hold halves.
void decodeProduct(Decoder& decoder) {
  using Role = Fragment::Role;
  const bool isWmma = decoder.opcode() == "wmma";
  if (isWmma) decoder.require({"mma"});
  decoder.require({"sync"});
  decoder.take("aligned");
  decoder.take("rn");
  decoder.require({"row", "col"});
  decoder.require({"row", "col"});
  const bool saturates = decoder.take("satfinite");
  const std::string name = decoder.takeNumbered('m');
  std::vector<Type> types;
  while (const std::optional<Type> type = decoder.takeTypeIfAny()) {
    types.push_back(*type);
  }
  if (types.size() == 2) types.insert(types.begin() + 1, 2, Type{Kind::Half, 2});
  decoder.refuseLeftovers();
  const std::optional<ProductShape> shape =
      types.size() == 4 ? shapeNamed(name, types[1]) : std::nullopt;
  const auto isSum = [](Type type) {
    return type == kF32 || type == kF64 || type == kS32 || type == Type{Kind::Half, 2};
  };
  if (!shape || types[1].bytes != types[2].bytes || !isSum(types[0]) || !isSum(types[3]) ||
      types[1].kind == Kind::Bits || (saturates && types[0] != kS32))
    decoder.refuse();
  decoder.expectOperands(4);
  MatrixProduct product{{Role::A, *shape, types[1]},
                        {Role::B, *shape, types[2]},
                        {Role::Sum, *shape, types[3]},
                        {Role::Sum, *shape, types[0]},
                        isWmma && types[1].kind == Kind::Tensor ? shape->k / 2 : shape->k};
  std::size_t operand = 0;
  for (const Fragment* fragment : {&product.d, &product.a, &product.b, &product.c}) {
    const std::span<const ptx::Expression> items = decoder.items(operand++);
    if (std::cmp_less(items.size(), fragment->registers())) decoder.fail("too few registers");
    const Type held = fragment->type.kind == Kind::Float
                          ? fragment->type
                          : Type{Kind::Bits, std::max<std::uint8_t>(fragment->type.bytes, 4)};
    for (const ptx::Expression& item : items.first(fragment->registers())) {
      if (fragment == &product.d) {
        product.results.push_back(decoder.resultRow(item, held));
      } else {
        product.sources.push_back(decoder.sourceRow(item, held));
      }
    }
  }
  decoder.instruction.saturates = saturates;
  decoder.instruction.product = std::make_shared<const MatrixProduct>(std::move(product));
  makeCollective(decoder, multiply);
}

}  // namespace

bool isTranspose(const Instruction& instruction) { return instruction.handler == transposeTile; }

InstructionSet matrixRules() {
  return {{"mma", decodeProduct},
          {"wmma", decodeProduct},
          {"movmatrix", decodeTranspose},
          {ptx::kTileTranspose, decodeTranspose},
          {ptx::kTileAddress, decodeLocating},
          {ptx::kTileRow, decodeLocating}};
}

}  // namespace warpbook::simulator
