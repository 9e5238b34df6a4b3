#include "lessons/matmul/exercises/product.hpp"

int main() {
  return kit::judge([] {
    checkProduct(8, 3, 8, 32, {8, 8});
    checkProduct(1, 1, 1, 32, {8, 8});
    checkProduct(37, 19, 41, 32, {8, 8});
    checkProduct(5, 33, 70, 32, {8, 8});
    checkProduct(32, 2, 32, 32, {8, 8});
    checkProduct(33, 2, 31, 32, {8, 8});
    kit::withValues(kit::Values::Ties,
                    [] { checkProduct(7, 5, 9, 32, {8, 8}); });
  });
}
