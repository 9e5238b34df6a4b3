#include "../transposing.hpp"

static void check(int rows, int columns) {
  const kit::Extent tile(128, 96);
  checkTranspose(rows, columns, tile, sizeof(float) * tile.x * tile.y);
}

int main() {
  return kit::judge([] {
    check(32, 32);
    check(96, 128);
    check(1, 1);
    check(101, 131);
    check(95, 5);
    check(97, 5);
    check(5, 127);
    check(5, 129);
    kit::withValues(kit::Values::Ties, [] { check(5, 9); });
  });
}
