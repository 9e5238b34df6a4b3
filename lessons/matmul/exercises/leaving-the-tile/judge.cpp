#include "lessons/matmul/exercises/product.hpp"

int main() {
  return kit::judge([] {
    checkProduct(8, 8, 5, 8, {8, 8});
    checkProduct(5, 8, 8, 8, {8, 8});
    checkProduct(1, 1, 1, 8, {8, 8});
    checkProduct(16, 24, 16, 8, {8, 8});
    checkProduct(19, 29, 23, 8, {8, 8});
    checkProduct(9, 7, 9, 8, {8, 8});
    checkProduct(7, 9, 7, 8, {8, 8});
    kit::withValues(kit::Values::Ties,
                    [] { checkProduct(5, 17, 6, 8, {8, 8}); });
  });
}
