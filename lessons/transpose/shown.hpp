// What the pictures have in common.
#pragma once

// The warp that they follow. Warp 0 would lie on its block's outline.
constexpr int kShownWarp = 4;

// Reads and writes have the colours that the X-ray gives them.
enum Colour { Read, Written, Block };
