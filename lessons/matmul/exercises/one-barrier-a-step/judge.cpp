#include "lessons/matmul/exercises/product.hpp"

int main() {
  return kit::judge([] {
    checkProduct(8, 64, 8, 8, {8, 8});
    checkProduct(1, 1, 1, 8, {8, 8});
    checkProduct(19, 29, 23, 8, {8, 8});
    checkProduct(9, 101, 7, 8, {8, 8});
    for (const int inner : kit::sizesAround(16))
      checkProduct(9, inner, 7, 8, {8, 8});
    kit::withValues(kit::Values::Ties,
                    [] { checkProduct(7, 8, 9, 8, {8, 8}); });
  });
}
