#include "lessons/matmul/exercises/product.hpp"

int main() {
  return kit::judge([] {
    checkProduct(32, 32, 32, 32, {8, 8});
    checkProduct(1, 1, 1, 32, {8, 8});
    checkProduct(37, 19, 67, 32, {8, 8});
    checkProduct(65, 43, 5, 32, {8, 8});
    checkProduct(33, 7, 31, 32, {8, 8});
    checkProduct(31, 33, 33, 32, {8, 8});
    kit::withValues(kit::Values::Ties,
                    [] { checkProduct(7, 9, 10, 32, {8, 8}); });
  });
}
