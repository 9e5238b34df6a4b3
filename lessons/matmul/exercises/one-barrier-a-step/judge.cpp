#include "lessons/matmul/exercises/product.hpp"

int main() {
  return kit::judge([] {
    checkProduct(8, 64, 8, 8, {8, 8});
    checkProduct(1, 1, 1, 8, {8, 8});
    checkProduct(19, 29, 23, 8, {8, 8});
    checkProduct(9, 101, 7, 8, {8, 8});
  });
}
