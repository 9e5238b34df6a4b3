#include "lessons/driver-api/exercises/product.hpp"

int main() {
  return kit::judge([] {
    checkProduct(32, 8, 32, {{1, 16}, {32, 2}});
    checkProduct(1, 40, 1, {1, {8, 8}});
    checkProduct(9, 1, 35, {{3, 3}, {16, 16}});
    checkProduct(23, 17, 11, {{5, 5}, {5, 5}});
    checkProduct(17, 8, 16, {{3, 3}, {8, 8}});
    checkProduct(15, 5, 16, {{2, 2}, {8, 8}});
    kit::withValues(kit::Values::Ties,
                    [] { checkProduct(5, 9, 6, {1, {8, 8}}); });
  });
}
