#include "lessons/driver-api/exercises/product.hpp"

int main() {
  return kit::judge([] {
    checkProduct(6, 5, 7, {1, {8, 8}});
    checkProduct(16, 16, 16, {{2, 2}, {8, 8}});
    checkProduct(1, 40, 1, {1, {32, 2}});
    checkProduct(9, 1, 35, {{2, 3}, {32, 4}});
    checkProduct(23, 17, 11, {{3, 4}, {5, 7}});
    checkProduct(17, 8, 15, {{2, 3}, {8, 8}});
    checkProduct(15, 33, 17, {{3, 2}, {8, 8}});
    kit::withValues(kit::Values::Ties,
                    [] { checkProduct(5, 9, 6, {1, {8, 8}}); });
  });
}
