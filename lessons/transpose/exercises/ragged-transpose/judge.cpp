#include "../transposing.hpp"

int main() {
  return kit::judge([] {
    const kit::Extent tile(32, 32);
    checkTranspose(32, 32, tile);
    checkTranspose(5, 12, tile);
    checkTranspose(1, 1, tile);
    checkTranspose(67, 41, tile);
    checkTranspose(33, 96, tile);
    checkTranspose(31, 33, tile);
    checkTranspose(33, 31, tile);
    checkTranspose(64, 1, tile);
    kit::withValues(kit::Values::Ties,
                    [] { checkTranspose(5, 9, {32, 32}); });
  });
}
