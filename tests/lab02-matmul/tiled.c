#include "shared/ladder.h"

TASK(matmul_tiled, Product, PRODUCT, .reference = multiply, .rules = require_tiles);

Test(tiled, plain_whole_tiles, .description = "sizes that any tile up to 32 divides") {
    TRY(matmul_tiled, {SIZES(32, 64, 32)}, {SIZES(64, 32, 96)}, {SIZES(128, 128, 128)},
        {SIZES(512, 256, 1024), .gpu_only = true});
}

Test(tiled, smaller_than_a_tile) {
    TRY(matmul_tiled, {SIZES(1, 1, 1)}, {SIZES(5, 3, 7)});
}

Test(tiled, partial_tiles, .description = "sizes that no tile divides") {
    TRY(matmul_tiled, {SIZES(3, 131, 2)}, {SIZES(32, 19, 32)}, {SIZES(33, 35, 17)},
        {SIZES(13, 67, 70)}, {SIZES(257, 509, 383), .gpu_only = true});
}

Test(tiled, tall_and_wide) {
    TRY(matmul_tiled, {SIZES(131, 6, 3)}, {SIZES(2, 5, 261)}, MANY_TILES,
        {SIZES(32768, 5, 33), .gpu_only = true}, {SIZES(35, 3, 32768), .gpu_only = true});
}
