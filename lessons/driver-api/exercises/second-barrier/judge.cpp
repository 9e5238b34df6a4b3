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
  });
}
