#include "lessons/driver-api/exercises/product.hpp"

static void check(int rows, int inner, int columns) {
  checkProduct(
      rows, inner, columns,
      {{kit::blocksFor(columns, 8), kit::blocksFor(rows, 8)}, {8, 8}});
}

int main() {
  return kit::judge([] {
    check(8, 16, 8);
    check(1, 1, 1);
    check(5, 30, 11);
    check(19, 9, 17);
    check(9, 7, 7);
    check(7, 8, 9);
    check(16, 17, 8);
    kit::withValues(kit::Values::Ties, [] { check(5, 12, 6); });
  });
}
