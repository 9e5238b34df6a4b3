// Turns wmma.load, wmma.store, ldmatrix and stmatrix into ordinary loads and stores, one for each
// tile of 8 lines, as the card serves them. So every check, count and trace knows them already.
// Three opcodes of our own help, which instructions/matrices.cpp carries out. No PTX name holds a
// space.
#pragma once

#include "simulator/ptx/syntax.hpp"

namespace warpbook::simulator::ptx {

// address, [matrix], stride, first line, elements for each lane, bytes of an element
inline constexpr const char* kTileAddress = "tile address";
// address, [row], first lane that gives a row
inline constexpr const char* kTileRow = "tile row";
// result, source. As movmatrix, but a part of the load or store
inline constexpr const char* kTileTranspose = "tile transpose";

// False if the statement is none of these, or has a form that is not simulated.
bool expandMatrixMove(const Statement& move, Function& function);

}  // namespace warpbook::simulator::ptx
