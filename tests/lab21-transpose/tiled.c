#include "shared/transposing.h"

TASK(transpose_tiled, Transposing, .reference = transpose, .mistakes = transpose_wrongly,
     .rules = require_good_tiles);

Test(tiled, plain_whole_tiles, .description = "sizes that 32 divides") {
    TRY(transpose_tiled, {SHAPE(64, 64)}, {SHAPE(32, 96)}, {SHAPE(320, 256)},
        {SHAPE(2048, 1024), .gpu_only = true});
}

Test(tiled, smaller_than_a_tile) {
    TRY(transpose_tiled, {SHAPE(0, 32)}, {SHAPE(5, 0)}, {SHAPE(1, 1)}, {SHAPE(3, 2)},
        {SHAPE(5, 7)});
}

/* The thin ones are long, so that a failure is shown on a shape that tells its cause. */
Test(tiled, partial_tiles) {
    TRY(transpose_tiled, {SHAPE(33, 64)}, {SHAPE(1, 4099)}, {SHAPE(4099, 2)}, {SHAPE(131, 67)},
        {SHAPE(37, 65535), .gpu_only = true});
}
